#include "baseline/upkeep.h"

#include <algorithm>
#include <set>

#include "os/files.h"
#include "store/baseline_writer.h"

namespace assay {
namespace {

std::optional<std::string> why_orphan(const BaselineKey& key, const Rules& rules) {
  if (std::ranges::count(rules.suite.variants, key.set, &Variant::baselines) == 0)
    return fmt::format("no variant uses the set '{}'", key.set);
  const auto benchmark = std::ranges::find(rules.benchmarks, key.benchmark, &Benchmark::name);
  if (benchmark == rules.benchmarks.end())
    return fmt::format("there is no rule for '{}'", key.benchmark);
  const Mode* mode = benchmark->find_mode(key.mode);
  if (!mode || !mode->is_compared())
    return fmt::format("{} compares no mode '{}'", benchmark->file, key.mode);
  return std::nullopt;
}

// Also where the rules say that one would be, since a baseline may have lost its manifest.
std::set<BaselineKey> keys_to_verify(const Baselines& baselines, const Rules& rules) {
  const std::vector<BaselineKey> found = baselines.keys();
  std::set<BaselineKey> keys(found.begin(), found.end());
  for (const Variant& variant : rules.suite.variants) {
    for (const Benchmark& benchmark : rules.benchmarks) {
      for (const Mode& mode : benchmark.modes)
        keys.insert({variant.baselines, benchmark.name, mode.name});
    }
  }
  return keys;
}

}  // namespace

Verification verify_baselines(const Project& project) {
  const Rules rules = load_rules(project);
  const Baselines baselines(project.root);
  const FileLock lock = baselines.lock_for_reading();
  Verification verification;
  for (const BaselineKey& key : keys_to_verify(baselines, rules)) {
    const SavedBaseline saved = baselines.load(key);
    if (saved.state == SavedBaseline::State::kAbsent) continue;
    ++verification.checked;
    const std::string path = "baselines/" + key.path();
    if (saved.state != SavedBaseline::State::kWhole)
      verification.damaged.push_back({path, saved.problem});
    if (const auto why = why_orphan(key, rules)) verification.orphans.push_back({path, *why});
  }
  std::vector<std::string> problems;
  baselines.decisions(problems);
  for (const std::string& problem : problems)
    verification.damaged.push_back({"baselines/decisions", problem});
  return verification;
}

std::optional<Decision> prune_baselines(const Project& project, const Reason& reason) {
  Decision decision = start_decision(project, Action::kPrune, reason);
  const Rules rules = load_rules(project);
  const Baselines baselines(project.root);
  if (!fs::exists(baselines.root())) return std::nullopt;
  Disk disk;
  BaselineWriter writer(baselines, disk);
  const std::vector<BaselineKey> keys = baselines.keys();
  for (const BaselineKey& key : keys) {
    const auto why = why_orphan(key, rules);
    if (!why || baselines.load(key).state == SavedBaseline::State::kNewer) continue;
    const auto is_inside_it = [&](const BaselineKey& other) {
      return other.path().starts_with(key.path() + "/") && !why_orphan(other, rules);
    };
    if (std::ranges::any_of(keys, is_inside_it))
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
  std::set<std::string> known;
  for (const Benchmark& benchmark : load_rules(project).benchmarks) known.insert(benchmark.name);
  for (const Decision& decision : decisions) {
    for (const BaselineChange& change : decision.changes) known.insert(change.key.benchmark);
  }
  const std::vector<std::string> picked = select_names({known.begin(), known.end()}, benchmarks);
  std::erase_if(decisions, [&](const Decision& decision) {
    return std::ranges::none_of(decision.changes, [&](auto& change) {
      return std::ranges::binary_search(picked, change.key.benchmark);
    });
  });
  return decisions;
}

}  // namespace assay
