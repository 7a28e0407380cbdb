#include <algorithm>
#include <deque>

#include "base/text.h"
#include "bisect/probe/splice.h"
#include "bisect/questions/questions.h"

namespace assay::bisect {
namespace {

struct UnitFunction {
  size_t unit = 0;
  std::string symbol;
};

Words search_functions(Prober& prober, const Culprits& culprits, bool inlines) {
  std::deque<Splice> splices;
  std::vector<UnitFunction> functions;
  for (const BuildUnit& unit : culprits.units) {
    for (const std::string& symbol : splices.emplace_back(prober, unit, inlines).functions())
      functions.push_back({splices.size() - 1, symbol});
  }
  const auto reverted = [&](const Subset& items) {
    std::vector<Symbols> chosen(splices.size());
    for (const UnitFunction& function : pick(functions, items))
      chosen[function.unit].insert(function.symbol);
    Recipe recipe = mixture(prober.known(), culprits.links);
    for (size_t i = 0; i < splices.size(); ++i) {
      const auto object = splices[i].object_with(chosen[i]);
      if (!object) return Outcome::kNoEvidence;
      swap_in(prober.known(), culprits.units[i], *object, recipe);
    }
    return prober.probe(recipe);
  };

  const Outcome none = reverted({});
  if (none == Outcome::kAgrees)
    throw Unanswered(
        "the fault is gone when the functions are compiled so that they can be swapped");
  const Outcome all = none == Outcome::kNoEvidence ? none : reverted(first_items(functions.size()));
  if (all == Outcome::kNoEvidence)
    throw Unanswered("the two sides' functions do not link or run together");
  if (all != Outcome::kAgrees)
    throw Unanswered(
        "the fault stays with every function from the reference, so it may be in the file's data");
  const MinimalSubset found = find_minimal(
      functions.size(), [&](const Subset& items) { return is_cured(reverted(items)); },
      prober.searching("function", functions.size()));
  Words names;
  for (const UnitFunction& function : pick(functions, found.items))
    names.push_back(demangled(function.symbol));
  if (!found.exact) {
    throw Unanswered(
        fmt::format("the search could not be finished: sending back {} cures it ({}), but they "
                    "cannot be told apart",
                    count_of(names.size(), "function"), one_line(join(names, "; "), 300)));
  }
  prober.confirm([&] { return reverted(found.items) == Outcome::kAgrees; },
                 [&] {
                   return is_cured(reverted(without(found.items, {found.items.front()}))) ==
                          SearchReply::kNo;
                 });
  // An inline function may be at fault in several files.
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace

FunctionAnswer find_functions(Prober& prober, const Culprits& culprits) {
  if (prober.known().fault.kind == FaultKind::kBuild)
    throw Unanswered("a file that does not build has no functions to swap; --bundle can reduce it");
  culprits.require_units();
  try {
    return {search_functions(prober, culprits, false)};
  } catch (const Unanswered&) {
    return {search_functions(prober, culprits, true),
            "or in what is inlined there, since the fault could not be found without inlining"};
  }
}

}  // namespace assay::bisect
