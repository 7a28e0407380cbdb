#include <algorithm>

#include "audit/audit_benchmark.h"
#include "audit/audit_json.h"
#include "audit/audit_text.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "lab/reference_runs.h"

namespace assay {
namespace {

struct AuditArguments {
  RunRequest request;
  int mutants = kDefaultMutants;
  std::optional<int> jobs;
};

int audit_action(const AuditArguments& arguments, const Globals& globals) {
  Console console(globals);
  if (arguments.mutants < 0) fail("--mutants must be 0 or more");
  RunRequest request = arguments.request;
  request.jobs = job_count(arguments.jobs);
  const Plan plan = make_reference_plan(find_project(globals.state), request);
  size_t width = 0;
  for (const Benchmark& benchmark : plan.benchmarks) width = std::max(width, benchmark.name.size());

  std::vector<BenchmarkAudit> audits;
  const Progress progress = [&](const std::string& text) { console.show_progress(text); };
  Lab lab(plan, {progress});
  for (size_t index = 0; index < plan.benchmarks.size(); ++index) {
    const BenchmarkAudit& audit = audits.emplace_back(
        audit_benchmark(lab, index, static_cast<size_t>(arguments.mutants), progress));
    lab.count_benchmark_done();
    console.show_progress("");
    console.print(render_audit(audit, width, console.palette()));
    if (audit.error) console.note(*audit.error);
  }
  console.print(render_audit_summary(audits));
  console.write_json(to_json(audits));
  if (std::ranges::all_of(audits, [](auto& audit) { return audit.skipped.has_value(); })) {
    console.note("nothing was audited");
  }
  return status_of(audits);
}

}  // namespace

Subcommand audit_command() {
  const auto arguments = std::make_shared<AuditArguments>();
  return {"audit",
          "Check that the rules would catch a wrong answer",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->request.benchmarks},
           {"--mutants", "N",
            fmt::format("Faults to plant in each benchmark; {} by default", kDefaultMutants),
            &arguments->mutants},
           {"--reference", "V", "The variant to build with", &arguments->request.reference},
           {"-j,--jobs", "N", "Mutants to build at once; the cores by default", &arguments->jobs}},
          [arguments](const Globals& globals) { return audit_action(*arguments, globals); }};
}

}  // namespace assay
