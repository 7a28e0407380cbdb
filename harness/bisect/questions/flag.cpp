#include <algorithm>

#include "base/text.h"
#include "bisect/questions/cure.h"
#include "bisect/questions/questions.h"

namespace assay::bisect {
namespace {

// A difference between the variants that is not in their variables. `move` gives a variant the
// candidate's setting.
struct VariantDifference {
  std::string label;
  std::function<void(Variant&)> move;
};

std::vector<VariantDifference> differences_beside_variables(const Variant& reference,
                                                            const Variant& candidate) {
  std::vector<VariantDifference> others;
  if (reference.launcher != candidate.launcher) {
    others.push_back(
        {candidate.launcher ? "launcher: " + to_string(*candidate.launcher) : "without launcher",
         [&](Variant& variant) { variant.launcher = candidate.launcher; }});
  }
  if (reference.revision != candidate.revision) {
    others.push_back(
        {"revision: " + (candidate.revision.empty() ? "the working tree" : candidate.revision),
         [&](Variant& variant) { variant.revision = candidate.revision; }});
  }
  return others;
}

// Searches the other items too while the answer has several, since two flags may be wrong together
// where a third is wrong alone.
MinimalSubset smallest(size_t count, const std::function<SearchReply(const Subset&)>& ask,
                       const SearchOptions& options) {
  MinimalSubset found = find_minimal(count, ask, options);
  for (Subset rest = without(first_items(count), found.items);
       found.items.size() > 1 && !rest.empty() && ask(rest) == SearchReply::kYes;) {
    MinimalSubset other = find_minimal(
        rest.size(), [&](const Subset& items) { return ask(pick(rest, items)); }, options);
    other.items = pick(rest, other.items);
    rest = without(rest, other.items);
    if (other.items.size() < found.items.size()) found = other;
  }
  return found;
}

}  // namespace

FlagAnswer find_flags(Prober& prober) {
  const Recipe& reference = prober.known().reference.recipe;
  const Recipe& candidate = prober.known().candidate.recipe;
  // Both sides are taken at one revision, or all the variables that name the project would differ.
  const auto differences_at = [&](const std::string& revision) {
    return Differences(prober.builder().recipe_of(*reference.side, revision).env,
                       prober.builder().recipe_of(*candidate.side, revision).env);
  };
  const Differences differences = differences_at(candidate.variant.revision);
  const std::vector<VariantDifference> others =
      differences_beside_variables(reference.variant, candidate.variant);
  Words labels;
  for (const Piece& piece : differences.pieces()) labels.push_back(piece.label);
  const size_t pieces = labels.size();
  for (const VariantDifference& other : others) labels.push_back(other.label);
  if (labels.empty()) throw Unanswered("the variants do not differ");

  const auto moved = [&](const Subset& items) {
    Recipe recipe = {.side = reference.side,
                     .variant = reference.variant,
                     .uses_wrapper = reference.uses_wrapper};
    recipe.variant.gpu =
        candidate.variant.gpu && (reference.variant.gpu || items.size() == labels.size());
    for (const size_t item : items) {
      if (item >= pieces) others[item - pieces].move(recipe.variant);
    }
    recipe.env = differences_at(recipe.variant.revision).apply(items);
    return prober.probe(recipe);
  };
  const MinimalSubset found = smallest(
      labels.size(), [&](const Subset& items) { return is_faulty(moved(items)); },
      prober.searching("flag", labels.size()));
  prober.confirm([&] { return moved({}) == Outcome::kAgrees; },
                 [&] { return moved(found.items) == Outcome::kFault; });

  FlagAnswer answer;
  for (const std::string& label : pick(labels, found.items)) {
    if (std::ranges::count(answer.flags, label) == 0) answer.flags.push_back(label);
  }
  if (!found.exact) answer.note = "some of these may be needed only for the others to build or run";
  answer.cure = find_cure(prober, differences, found.items);
  return answer;
}

}  // namespace assay::bisect
