#include "baseline/diff.h"

#include <algorithm>
#include <map>
#include <set>

#include "judge/compare_outputs.h"
#include "judge/signature/replacement.h"
#include "os/files.h"
#include "os/git.h"
#include "os/host.h"
#include "rules/rules.h"
#include "store/baselines.h"

namespace assay {
namespace {

// Makes `folder` a project that has only the baselines of that revision. Returns the commit.
std::string export_baselines(const Baselines& now, const std::string& revision,
                             const fs::path& folder) {
  // baselines/ may be a link into another repository, or absent today.
  const bool present = is_present(now.root());
  GitSource source = find_in_git(present ? now.root() : now.root().parent_path(), revision);
  if (!present) source.path = (source.path / now.root().filename()).lexically_normal();
  if (!export_from_git(source, folder / "tree").empty())
    fs::create_directory_symlink(folder / "tree" / source.path, Baselines(folder).root());
  return source.commit;
}

// The steps that each mode had at that revision. The sources that the rules name are today's.
std::map<ModeName, std::vector<Step>> steps_at(const Project& project, const std::string& revision,
                                               const fs::path& folder, BaselineDiff& diff) {
  std::map<ModeName, std::vector<Step>> steps;
  try {
    const GitSource source = find_in_git(project.root / "rules", revision);
    if (export_from_git(source, folder).empty()) return steps;
    for (const Benchmark& benchmark : load_rules(project, folder / source.path).benchmarks) {
      for (const Mode& mode : benchmark.modes)
        steps[{benchmark.name, mode.name}] = mode.check.normalize;
    }
  } catch (const Error& error) {
    diff.problems.push_back(
        fmt::format("a change that only a new step hides is not shown, since the rules at {} "
                    "cannot be read: {}",
                    revision, error.what()));
  }
  return steps;
}

// Compares without a tolerance, so that every change to a baseline is shown.
Comparison compare_saved(const SavedBaseline& then, const SavedBaseline& now,
                         const CheckSpec& spec) {
  const CompareAgain against = [&](const Outputs& old) {
    return compare_outputs(old, now.outputs, spec, Policy(), core_count());
  };
  Comparison comparison = against(then.outputs);
  comparison.replacement = find_replacement(comparison, then.outputs, against);
  // Without the rule's bounds, noise about zero would be the worst change of all.
  if (comparison.worst && spec.baseline.kind == PolicyKind::kTolerance) {
    const Comparison bounded =
        compare_outputs(then.outputs, now.outputs, spec, spec.baseline, core_count());
    if (!bounded.agree)
      std::tie(comparison.worst, comparison.fields) = std::tie(bounded.worst, bounded.fields);
  }
  return comparison;
}

// Returns nothing if the baseline is the same. All saved files are compared, also those that no
// rule declares any more. `old_steps` are the mode's steps at the revision, or null.
std::optional<BaselineDifference> difference_of(const BaselineKey& key, const SavedBaseline& then,
                                                const SavedBaseline& now, const CheckSpec& spec,
                                                const std::vector<Step>* old_steps) {
  using State = SavedBaseline::State;
  if (now.state == State::kAbsent) return {{key, DiffState::kRemoved}};
  if (now.state != State::kWhole) return {{key, DiffState::kUnreadable, now.problem}};
  if (then.state == State::kAbsent) return {{key, DiffState::kAdded}};
  if (then.state != State::kWhole) return {{key, DiffState::kRepaired, then.problem}};
  BaselineDifference difference = {.key = key,
                                   .changed = changes_between(then.provenance, now.provenance)};
  Comparison comparison = compare_saved(then, now, spec);
  const auto descriptions = [](const std::vector<Step>& steps) {
    std::vector<std::string> all(steps.size());
    std::ranges::transform(steps, all.begin(), [](const Step& step) { return describe(step); });
    return all;
  };
  if (old_steps && comparison.difference != Difference::kNone &&
      descriptions(*old_steps) != descriptions(spec.normalize)) {
    CheckSpec old_spec = spec;
    old_spec.normalize = *old_steps;
    if (Comparison before = compare_saved(then, now, old_spec); !before.agree) {
      difference.is_hidden_now = comparison.agree;
      comparison = std::move(before);
    }
  }
  if (!comparison.agree) {
    difference.comparison = comparison;
    return difference;
  }
  if (comparison.difference == Difference::kNone && difference.changed.empty()) return std::nullopt;
  difference.state = DiffState::kResaved;
  return difference;
}

// Adds the decisions that are new, and about any of `picked`.
void add_decisions(BaselineDiff& diff, const Baselines& then, const Baselines& now,
                   const std::set<ModeName>& picked) {
  const auto is_picked = [&](const Decision& decision) {
    return std::ranges::any_of(decision.changes, [&](const BaselineChange& change) {
      return picked.contains({change.key.benchmark, change.key.mode});
    });
  };
  std::vector<std::string> old_problems;
  std::set<std::string> old_ids;
  for (const Decision& decision : then.decisions(old_problems)) {
    old_ids.insert(decision.id);
    if (is_picked(decision) && !is_present(now.decision_file(decision.id)))
      diff.problems.push_back(fmt::format("the decision {} is no longer in the log", decision.id));
  }
  std::map<BaselineKey, std::vector<std::string>> touching;
  for (Decision& decision : now.decisions(diff.problems)) {
    if (old_ids.contains(decision.id) || !is_picked(decision)) continue;
    for (const BaselineChange& change : decision.changes)
      touching[change.key].push_back(decision.id);
    diff.decisions.push_back(std::move(decision));
  }
  for (BaselineDifference& difference : diff.differences)
    difference.decisions = touching[difference.key];
}

}  // namespace

BaselineDiff diff_baselines(const Project& project, const std::string& revision,
                            const std::vector<std::string>& names) {
  const Rules rules = load_rules(project);
  const TemporaryFolder folder;
  const Baselines now(project.root), then(folder.path());
  const FileLock lock = now.lock_for_reading();
  BaselineDiff diff = {revision, export_baselines(now, revision, folder.path())};

  std::set<BaselineKey> keys;
  std::set<ModeName> known;
  for (const Baselines* side : {&then, &now}) {
    for (const BaselineKey& key : side->keys()) {
      keys.insert(key);
      known.insert({key.benchmark, key.mode});
    }
  }
  std::map<ModeName, const CheckSpec*> specs;
  for (const Benchmark& benchmark : rules.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      specs[{benchmark.name, mode.name}] = &mode.check;
      known.insert({benchmark.name, mode.name});
    }
  }
  const std::set<ModeName> picked = select_modes(known, names);
  const auto old_steps = steps_at(project, revision, folder.path() / "rules-tree", diff);
  const CheckSpec no_steps;
  for (const BaselineKey& key : keys) {
    if (!picked.contains({key.benchmark, key.mode})) continue;
    const auto spec = specs.find({key.benchmark, key.mode});
    const auto old = old_steps.find({key.benchmark, key.mode});
    auto difference = difference_of(key, then.load(key), now.load(key),
                                    spec == specs.end() ? no_steps : *spec->second,
                                    old == old_steps.end() ? nullptr : &old->second);
    if (!difference) {
      ++diff.same;
      continue;
    }
    difference->problem =
        replace_all(difference->problem, display_path(folder.path()) + "/", revision + ":");
    diff.differences.push_back(std::move(*difference));
  }
  std::ranges::stable_sort(diff.differences, name_less, [](auto& one) { return one.key.path(); });
  add_decisions(diff, then, now, picked);
  return diff;
}

}  // namespace assay
