#include <algorithm>

#include "base/text.h"
#include "bisect/questions/questions.h"

namespace assay::bisect {
namespace {

std::vector<BuildUnit> joined(std::vector<BuildUnit> units, const std::vector<BuildUnit>& more) {
  units.insert(units.end(), more.begin(), more.end());
  return units;
}

// `units` are sorted by name.
Words names_of_units(const std::vector<BuildUnit>& units) {
  Words names;
  for (const BuildUnit& unit : units) {
    if (names.empty() || names.back() != unit.name) names.push_back(unit.name);
  }
  return names;
}

// Checks that the fault goes when all compilations are the reference's. If it goes only when the
// links are too, they are added to `found`.
void require_cure_by_reverting_all(Prober& prober, const std::vector<BuildUnit>& units,
                                   Culprits& found) {
  const ReproducedFault& known = prober.known();
  const Outcome without_links =
      units.empty() ? Outcome::kFault : prober.probe(mixture(known, units));
  if (without_links == Outcome::kAgrees) return;
  found.links = pair_units(known, known.candidate.records, true);
  const Outcome with_links = found.links.empty()
                                 ? without_links
                                 : prober.probe(mixture(known, joined(units, found.links)));
  if (with_links == Outcome::kNoEvidence)
    throw Unanswered("the reference's objects do not work in the candidate's build");
  if (with_links != Outcome::kAgrees) {
    throw Unanswered(
        "the fault stays with every compilation and link back at the reference's command, so it "
        "comes from something else, such as a variable, a library, a data file, a generated header "
        "or a compiler that the build names itself");
  }
  found.answer.link = without_links != Outcome::kNoEvidence;
  if (!found.answer.link)
    found.answer.note = "with the reference's link step, which its objects need";
}

}  // namespace

Recipe Culprits::all_but_first(const ReproducedFault& known) const {
  return mixture(known, joined({units.begin() + 1, units.end()}, links));
}

void Culprits::require_units() const {
  if (units.empty()) throw Unanswered("no source is at fault, only the link step");
  for (const BuildUnit& unit : units) {
    if (!unit.candidate) throw Unanswered("the candidate's build never came to " + unit.name);
  }
}

Culprits likely_files(Prober& prober) {
  const ReproducedFault& known = prober.known();
  std::vector<BuildUnit> units = pair_units(known, known.candidate.records, false);
  std::erase_if(units, [&](const BuildUnit& unit) { return has_same_objects(known, unit); });
  return units.size() == 1 && known.why_no_wrapper.empty() ? Culprits{units} : find_files(prober);
}

Culprits find_files(Prober& prober) {
  const ReproducedFault& known = prober.known();
  if (!known.why_no_wrapper.empty()) throw Unanswered(known.why_no_wrapper);
  std::vector<BuildUnit> units = pair_units(known, known.candidate.records, false);
  if (units.empty()) throw Unanswered(std::string(kNoSourceSeen) + " on both sides");
  Culprits found = {.answer = {.total = names_of_units(units).size()}};
  std::erase_if(units, [&](const BuildUnit& unit) { return has_same_objects(known, unit); });

  require_cure_by_reverting_all(prober, units, found);
  const auto reverted = [&](const Subset& items) {
    return prober.probe(mixture(known, joined(pick(units, items), found.links)));
  };
  // Without this, a build that hid the fault would seem to be cured by any file.
  MinimalSubset minimal;
  const SearchReply control = is_cured(reverted({}));
  if (control == SearchReply::kUnknown)
    throw Unanswered(
        "the candidate's objects do not build or run with the reference's link, so "
        "files and link cannot be told apart");
  if (control == SearchReply::kNo) {
    minimal = find_minimal(
        units.size(), [&](const Subset& items) { return is_cured(reverted(items)); },
        prober.searching("file", units.size()));
  } else if (!found.links.empty() && prober.probe(mixture(known, {})) == Outcome::kFault) {
    found.answer = {.link = true, .total = found.answer.total};
  } else {
    throw Unanswered("the fault is gone when the candidate is built again from its own objects");
  }
  found.answer.files = names_of_units(pick(units, minimal.items));
  if (!minimal.exact) {
    throw Unanswered(fmt::format(
        "the search could not be finished: sending back {} cures it ({}), but {}",
        count_of(found.answer.files.size(), "file"), one_line(join(found.answer.files, ", "), 300),
        "they are too many to try, or mixtures of them do not build or run"));
  }
  prober.confirm([&] { return reverted(minimal.items) == Outcome::kAgrees; },
                 [&] {
                   if (minimal.items.empty())
                     return prober.probe(mixture(known, {})) == Outcome::kFault;
                   return is_cured(reverted(without(minimal.items, {minimal.items.front()}))) ==
                          SearchReply::kNo;
                 });

  found.units = pick(units, minimal.items);
  // The probes have taken a failed build further than it came by itself.
  for (BuildUnit& unit : found.units) {
    if (unit.candidate) continue;
    for (const Record& record : read_records(known.candidate.recipe.store)) {
      if (record.place == unit.reference.place) unit.candidate = record;
    }
  }
  return found;
}

}  // namespace assay::bisect
