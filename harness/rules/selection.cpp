#include "rules/selection.h"

#include <algorithm>
#include <filesystem>

#include "base/glob.h"
#include "base/text.h"

namespace assay {
namespace {

// `known` is sorted.
std::vector<std::string> names_matching(const std::vector<std::string>& known,
                                        const std::string& pattern) {
  if (std::ranges::binary_search(known, pattern)) return {pattern};
  std::vector<std::string> picked;
  std::ranges::copy_if(known, std::back_inserter(picked), [&](const std::string& name) {
    return name_or_group_matches(pattern, name);
  });
  return picked;
}

[[noreturn]] void fail_to_match(const std::string& pattern, const std::vector<std::string>& known) {
  std::string hint = did_you_mean(pattern, known);
  if (hint.empty())
    hint = did_you_mean(std::filesystem::path(pattern).parent_path().string(), known);
  fail("no benchmark matches '{}'{}", pattern,
       hint.empty() ? "; 'assay list' shows them all" : hint);
}

}  // namespace

Benchmark only_benchmark(std::vector<Benchmark> picked) {
  if (picked.size() != 1) fail("that matches {}; name one", count_of(picked.size(), "benchmark"));
  return std::move(picked[0]);
}

std::set<ModeName> select_modes(const std::set<ModeName>& known,
                                const std::vector<std::string>& wanted) {
  if (wanted.empty()) return known;
  std::vector<std::string> benchmarks;
  for (const ModeName& name : known) {
    if (benchmarks.empty() || benchmarks.back() != name.benchmark)
      benchmarks.push_back(name.benchmark);
  }
  std::set<ModeName> picked;
  for (const std::string& pattern : wanted) {
    const std::vector<std::string> whole = names_matching(benchmarks, pattern);
    for (const std::string& benchmark : whole) {
      for (auto mode = known.lower_bound({benchmark, ""});
           mode != known.end() && mode->benchmark == benchmark; ++mode)
        picked.insert(*mode);
    }
    if (!whole.empty()) continue;
    bool any = false;
    for (const ModeName& name : known) {
      if (!name_matches(pattern, name.benchmark + "/" + name.mode)) continue;
      picked.insert(name);
      any = true;
    }
    if (!any) fail_to_match(pattern, benchmarks);
  }
  return picked;
}

std::vector<Benchmark> select_benchmarks(std::vector<Benchmark> all,
                                         const std::vector<std::string>& wanted,
                                         FurtherModes further) {
  if (all.empty())
    fail("there are no benchmarks; write rules/NAME.yaml with a line such as 'run: ./program'");
  if (wanted.empty()) return all;
  std::set<ModeName> known;
  for (const Benchmark& benchmark : all) {
    for (const Mode& mode : benchmark.modes) known.insert({benchmark.name, mode.name});
  }
  const std::set<ModeName> picked = select_modes(known, wanted);
  for (Benchmark& benchmark : all) {
    const auto is_picked = [&](const Mode& mode) {
      return picked.contains({benchmark.name, mode.name});
    };
    const bool needs_checks =
        further.checks && std::ranges::any_of(benchmark.modes, [&](const Mode& mode) {
          return !mode.is_compared() && is_picked(mode);
        });
    std::vector<Mode> kept;
    for (auto mode = benchmark.modes.begin(); mode != benchmark.modes.end(); ++mode) {
      const bool is_wanted = is_picked(*mode) || (needs_checks && mode->is_compared());
      const auto follows_it = [&](const Mode& other) {
        const bool is_later = mode->runs_before(other);
        return is_later && is_picked(other) && other.build == mode->build;
      };
      benchmark.has_all_modes = benchmark.has_all_modes && is_wanted;
      if (!is_wanted && !(further.earlier && std::ranges::any_of(benchmark.modes, follows_it)))
        continue;
      kept.push_back(*mode);
      kept.back().is_supporting = !is_wanted;
      if (!is_wanted && mode->is_compared()) kept.back().purpose = Purpose::kCorrectness;
    }
    benchmark.modes = std::move(kept);
  }
  std::erase_if(all, [](const Benchmark& benchmark) { return benchmark.modes.empty(); });
  return all;
}

}  // namespace assay
