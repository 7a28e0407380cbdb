#include "suggest/sort.h"

#include <algorithm>
#include <set>

#include "compare/steps/pattern.h"
#include "suggest/noise/line_pattern.h"

namespace assay {
namespace {

constexpr size_t kMostSortedKinds = 8;

bool hold_the_same_lines(const std::vector<RunLines>& runs) {
  const auto sorted = [](RunLines lines) {
    std::ranges::sort(lines);
    return lines;
  };
  const RunLines first = sorted(runs[0]);
  return std::ranges::all_of(runs, [&](const RunLines& run) { return sorted(run) == first; });
}

std::optional<std::string> one_of_kinds(const std::set<std::string>& kinds) {
  if (kinds.empty()) return std::nullopt;
  return join({kinds.begin(), kinds.end()}, "|");
}

}  // namespace

std::optional<Step> suggest_sort(const std::vector<RunLines>& runs) {
  if (!hold_the_same_lines(runs)) return std::nullopt;
  static const Pattern says_whose(R"(^\W*[A-Za-z]|^\W*\d+[:\]]|\b[A-Za-z]{3})");
  const RunLines& first = runs[0];
  std::set<std::string> displaced;
  for (size_t i = 0; i < first.size(); ++i) {
    if (std::ranges::all_of(runs, [&](const RunLines& run) { return run[i] == first[i]; }))
      continue;
    if (!says_whose.matches(first[i])) return std::nullopt;
    displaced.insert(pattern_of_kind(first[i]));
    if (displaced.size() > kMostSortedKinds) return std::nullopt;
  }
  const std::optional<std::string> from = one_of_kinds(displaced);
  if (!from || pattern_problem(*from)) return std::nullopt;

  // A line of the same kind that kept its place did so by chance.
  const Pattern is_displaced(*from);
  std::set<std::string> closers;
  for (size_t i = 1; i < first.size(); ++i) {
    if (is_displaced.matches(first[i - 1]) && !is_displaced.matches(first[i])) {
      closers.insert(pattern_of_kind(first[i]));
    }
    if (closers.size() > kMostSortedKinds) return std::nullopt;
  }
  const std::optional<std::string> until = one_of_kinds(closers);
  if (until && pattern_problem(*until)) return std::nullopt;
  return Step{
      .kind = StepKind::kSort, .scope = {from, until}, .why = "these lines come in any order"};
}

}  // namespace assay
