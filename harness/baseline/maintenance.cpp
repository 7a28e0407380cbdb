#include "baseline/maintenance.h"

#include <algorithm>
#include <map>
#include <set>

#include "os/files.h"
#include "rules/selection.h"
#include "store/baseline_writer.h"
#include "store/unfinished.h"

namespace assay {
namespace {

// Tells which baselines no rule owns.
class BaselineOwners {
 public:
  BaselineOwners(const Rules& rules, const Baselines& baselines) : baselines_(baselines) {
    for (const Variant& variant : rules.suite.variants) sets_.insert(variant.baselines);
    for (const Benchmark& benchmark : rules.benchmarks) benchmarks_[benchmark.name] = &benchmark;
  }

  // A baseline behind a link is never an orphan: it may have an owner by another name, or in
  // another project.
  std::optional<std::string> why_orphan(const BaselineKey& key) const {
    auto why = why_unowned(key);
    return why && baselines_.is_behind_link(key) ? std::nullopt : why;
  }

 private:
  std::optional<std::string> why_unowned(const BaselineKey& key) const {
    if (!sets_.contains(key.set)) return fmt::format("no variant uses the set '{}'", key.set);
    const auto found = benchmarks_.find(key.benchmark);
    if (found == benchmarks_.end()) return fmt::format("there is no rule for '{}'", key.benchmark);
    const Mode* mode = found->second->find_mode(key.mode);
    if (!mode || !mode->is_compared() || mode->is_compile_only())
      return fmt::format("{} compares no mode '{}'", found->second->file, key.mode);
    return std::nullopt;
  }

  const Baselines& baselines_;
  std::set<std::string> sets_;
  std::map<std::string, const Benchmark*> benchmarks_;
};

std::vector<BaselineFault> unfinished_changes(const Baselines& baselines) {
  std::vector<BaselineFault> faults;
  const auto unfinished = find_unfinished(baselines);
  if (!unfinished) return faults;
  const std::string problem =
      fmt::format("the decision {} is in the log, but was cut short", unfinished->decision.id);
  const std::string superseded = problem + "; this has changed since, and will stay";
  for (const BaselineKey& key : unfinished->to_do)
    faults.push_back({"baselines/" + key.path(), problem});
  for (const BaselineKey& key : unfinished->superseded)
    faults.push_back({"baselines/" + key.path(), superseded});
  for (const std::string& path : unfinished->golden_to_do) faults.push_back({path, problem});
  for (const std::string& path : unfinished->golden_superseded)
    faults.push_back({path, superseded});
  return faults;
}

// The baselines that have a manifest, and all that the rules could have, since a baseline may have
// lost its manifest.
std::set<BaselineKey> keys_to_verify(const Baselines& baselines, const Rules& rules) {
  const std::vector<BaselineKey> found = baselines.keys();
  std::set<BaselineKey> keys(found.begin(), found.end());
  std::set<std::string> sets;
  for (const Variant& variant : rules.suite.variants) sets.insert(variant.baselines);
  for (const std::string& set : sets) {
    for (const Benchmark& benchmark : rules.benchmarks) {
      for (const Mode& mode : benchmark.modes) keys.insert({set, benchmark.name, mode.name});
    }
  }
  return keys;
}

}  // namespace

Verification verify_baselines(const Project& project) {
  const Rules rules = load_rules(project);
  const Baselines baselines(project.root);
  const FileLock lock = baselines.lock_for_reading();
  const BaselineOwners owners(rules, baselines);
  Verification verification = {.unfinished = unfinished_changes(baselines)};
  for (const BaselineKey& key : keys_to_verify(baselines, rules)) {
    const SavedBaseline saved = baselines.load(key);
    if (saved.state == SavedBaseline::State::kAbsent) continue;
    ++verification.checked;
    const std::string path = "baselines/" + key.path();
    if (saved.state != SavedBaseline::State::kWhole)
      verification.damaged.push_back({path, saved.problem});
    if (const auto why = owners.why_orphan(key)) verification.orphans.push_back({path, *why});
  }
  std::vector<std::string> problems;
  baselines.decisions(problems);
  for (const std::string& problem : problems)
    verification.damaged.push_back({"baselines/decisions", problem});
  return verification;
}

std::optional<Decision> prune_baselines(const Project& project, const DecisionReason& reason) {
  Decision decision = start_decision(project, Action::kPrune, reason);
  const Rules rules = load_rules(project);
  const Baselines baselines(project.root);
  if (!is_present(baselines.root())) return std::nullopt;
  Disk disk;
  BaselineWriter writer(baselines, disk);
  const BaselineOwners owners(rules, baselines);
  const std::vector<BaselineKey> keys = baselines.keys();
  for (const BaselineKey& key : keys) {
    const auto why = owners.why_orphan(key);
    if (!why || baselines.load(key).state == SavedBaseline::State::kNewer) continue;
    const auto is_in_use = [&](const BaselineKey& other) { return !owners.why_orphan(other); };
    if (std::ranges::any_of(baselines_inside(key, keys), is_in_use))
      fail("baselines/{} holds another baseline that is in use; remove its own files by hand",
           key.path());
    decision.changes.push_back({.key = key, .previous = "an orphan: " + *why});
  }
  if (decision.changes.empty()) return std::nullopt;
  writer.commit(decision, {});
  return decision;
}

std::vector<Decision> decisions_about(const Project& project,
                                      const std::vector<std::string>& benchmarks,
                                      std::vector<std::string>& problems) {
  std::vector<Decision> decisions = Baselines(project.root).decisions(problems);
  if (benchmarks.empty()) return decisions;
  std::set<ModeName> known;
  for (const Benchmark& benchmark : load_rules(project).benchmarks) {
    for (const Mode& mode : benchmark.modes) known.insert({benchmark.name, mode.name});
  }
  for (const Decision& decision : decisions) {
    for (const BaselineChange& change : decision.changes)
      known.insert({change.key.benchmark, change.key.mode});
  }
  const std::set<ModeName> picked = select_modes(known, benchmarks);
  std::erase_if(decisions, [&](const Decision& decision) {
    return std::ranges::none_of(decision.changes, [&](auto& change) {
      return picked.contains({change.key.benchmark, change.key.mode});
    });
  });
  return decisions;
}

}  // namespace assay
