#include "audit/explain/explain.h"

#include <algorithm>

#include "judge/compare_outputs.h"
#include "judge/inspection.h"
#include "rules/rules.h"
#include "store/outputs.h"
#include "store/stored_run.h"

namespace assay {
namespace {

StoredRun run_to_explain(const Project& project, const Benchmark& benchmark,
                         const std::optional<std::string>& id) {
  const History history(project.state);
  if (id) return load_stored_run(project, history, id);
  const auto latest = history.latest_runs(identity_of(project));
  std::optional<std::string> newest;  // ids sort by time
  for (const Mode& mode : benchmark.modes) {
    const auto found = latest.find({benchmark.name, mode.name});
    if (found != latest.end()) newest = std::max(newest.value_or(""), found->second);
  }
  if (!newest) {
    fail("'{}' has not been run yet; try: assay run {}", benchmark.name,
         shell_quote(benchmark.name));
  }
  return load_stored_run(project, history, newest);
}

Explanation explain_capture(const Capture& capture, const Mode& mode, bool whole) {
  Explanation explanation = {.mode = mode.name, .variant = capture.variant};
  if (const auto failure = inspect(capture, mode.check, Nan::kIsCompared).failure) {
    explanation.failure = failure->reason;
  }
  std::vector<std::string> named;
  for (const Policy* policy : {&mode.check.current, &mode.check.baseline}) {
    for (const FieldBounds& field : policy->fields) named.push_back(field.name);
  }
  for (const OutputFile& file : declared_outputs(capture.outputs, mode.check).files) {
    explanation.outputs.push_back(explain_output(
        file.name, [&] { return open_output(file); },
        reading_of(file.name, mode.check, capture.outputs.paths), whole, named));
  }
  return explanation;
}

}  // namespace

std::vector<Explanation> explain_benchmark(const Project& project, const ExplainRequest& request) {
  const Benchmark benchmark =
      only_benchmark(select_benchmarks(load_rules(project).benchmarks, {request.benchmark}));
  if (request.mode && !benchmark.find_mode(*request.mode)) {
    std::vector<std::string> known;
    std::ranges::transform(benchmark.modes, std::back_inserter(known), &Mode::name);
    fail("'{}' has no mode '{}'; it has {}", benchmark.name, *request.mode, join(known, ", "));
  }
  const StoredRun stored = run_to_explain(project, benchmark, request.run);
  const std::string variant = request.variant.value_or(stored.report.reference);
  const bool any_compared = std::ranges::any_of(benchmark.modes, &Mode::is_compared);

  std::vector<Explanation> explanations;
  for (const Mode& mode : benchmark.modes) {
    const bool wanted =
        request.mode ? mode.name == *request.mode : mode.is_compared() || !any_compared;
    const ModeCaptures* captures = stored.find(benchmark.name, mode.name);
    if (!wanted || !captures) continue;
    const Capture* capture =
        variant == stored.report.reference ? &captures->reference : captures->candidate(variant);
    if (!capture) continue;
    Explanation& explanation =
        explanations.emplace_back(explain_capture(*capture, mode, request.all));
    explanation.run = stored.report.run;
    explanation.benchmark = benchmark.name;
  }
  if (explanations.empty()) {
    fail("run {} has no output of '{}' on the variant '{}'; try: assay run {}", stored.report.run,
         label_of(benchmark.name, request.mode.value_or(kDefaultMode)), variant,
         shell_quote(benchmark.name));
  }
  return explanations;
}

}  // namespace assay
