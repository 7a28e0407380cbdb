#include "store/stored_run.h"

#include "base/text.h"
#include "store/runs.h"

namespace assay {
namespace {

[[noreturn]] void fail_without_run(const Project& project, const History& history) {
  if (history.has_only_others_than(identity_of(project))) fail_on_runs_of_others(project);
  fail("no run is stored yet for this project; start with: {}", project.command("run"));
}

}  // namespace

const ModeCaptures* StoredRun::find(const std::string& benchmark, const std::string& mode) const {
  const auto found = captures.find({benchmark, mode});
  return found == captures.end() ? nullptr : &found->second;
}

void fail_on_runs_of_others(const Project& project) {
  fail(
      "the runs in {} are of other projects. A run counts for the folder that it was made in, and "
      "for clones of the same git repository; to make one here: {}",
      project.state.string(), project.command("run"));
}

std::vector<size_t> results_named(const Report& report, const std::vector<std::string>& names) {
  const std::vector<Result>& results = report.results;
  std::set<ModeName> known;
  for (const Result& result : results) known.insert({result.benchmark, result.mode});
  const std::set<ModeName> named = select_modes(known, names);
  std::vector<size_t> picked;
  for (size_t i = 0; i < results.size(); ++i) {
    if (named.contains({results[i].benchmark, results[i].mode})) picked.push_back(i);
  }
  return picked;
}

LatestRun load_latest_run(const Project& project, const std::vector<std::string>& names) {
  const History history(project.state);
  const auto id = history.latest_run(identity_of(project));
  if (!id) fail_without_run(project, history);
  LatestRun run = {history.load(id)};
  run.picked = results_named(run.report, names);
  return run;
}

StoredRun load_stored_run(const Project& project, const History& history,
                          const std::optional<std::string>& id) {
  const ProjectIdentity identity = identity_of(project);
  const auto wanted = id ? id : history.latest_real_run(identity);
  if (!wanted) fail_without_run(project, history);
  StoredRun run;
  run.report = history.load(wanted, [&](Result result) {
    const bool has_failed = is_failure(result.verdict) || result.verdict == Verdict::kError;
    if (result.breaks_slowdown_gate() || (has_failed && !result.current))
      run.uncompared_failures.emplace(ModeName{result.benchmark, result.mode}, result);
    // Only a shard has suspicions left, which the other shards may confirm.
    for (const Warning& suspicion : result.clues.suspicions) {
      if (!suspicion.allowed.empty() || !can_be_doubted(result.verdict)) continue;
      result.verdict = Verdict::kUnproven;
      result.reason = fmt::format("merge the shards first, which settles the doubt '{}'",
                                  name_of(suspicion.kind));
    }
    const bool was_compared = result.verdict != Verdict::kPass || result.baseline;
    run.verdicts[{result.benchmark, result.mode}].push_back(
        {result.candidate, result.verdict, std::move(result.reason), was_compared});
  });
  const Report& report = run.report;
  if (const auto owner = project_of(report);
      owner && !is_same_project(identity, *owner, project.state))
    fail("run {} is of another project, {}, which uses the same state folder", report.run,
         owner->origin.empty() ? path_of(*owner, project.state).string() : owner->origin);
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
