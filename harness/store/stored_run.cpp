#include "store/stored_run.h"

#include "store/runs.h"

namespace assay {

const ModeCaptures* StoredRun::find(const std::string& benchmark, const std::string& mode) const {
  const auto found = captures.find({benchmark, mode});
  return found == captures.end() ? nullptr : &found->second;
}

StoredRun load_stored_run(const Project& project, const History& history,
                          const std::optional<std::string>& id) {
  const std::string identity = identity_of(project);
  const auto wanted = id ? id : history.latest_real_run(identity);
  if (!wanted) fail("no run is stored yet for this project; start with: assay run");
  StoredRun run;
  run.report = history.load(wanted, [&](Result result) {
    const bool was_compared = result.verdict != Verdict::kPass || result.baseline;
    run.verdicts[{result.benchmark, result.mode}].push_back(
        {result.candidate, result.verdict, std::move(result.reason), was_compared});
  });
  const Report& report = run.report;
  if (!report.project.empty() && report.project != identity)
    fail("run {} is of another project, {}, which uses the same state folder", report.run,
         (project.state / report.project).lexically_normal().string());
  auto captures = load_captures(project.state, report);
  if (!captures) {
    fail(
        "the outputs of run {} are no longer kept, so it cannot be accepted or judged again; run "
        "again, and raise keep_runs in rules/suite.yaml to keep more",
        report.run);
  }
  for (ModeCaptures& mode : *captures) {
    const ModeName name = {mode.benchmark, mode.mode};
    run.captures[name] = std::move(mode);
  }
  return run;
}

}  // namespace assay
