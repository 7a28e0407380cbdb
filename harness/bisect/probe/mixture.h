// The candidate's build with some of its objects swapped, for the reference's or for new ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bisect/probe/prober.h"

namespace assay::bisect {

// One compilation or link, as each side did it.
struct BuildUnit {
  std::string name;  // its source, from the top of the benchmark's folder
  Record reference;
  std::optional<Record> candidate;  // nothing if its build failed before this call

  const std::string& key() const { return candidate ? candidate->id : reference.place; }
};

// Pairs the reference's records with those in `candidate`. Returns the compilations sorted by name
// or, with `links`, the links in their order.
std::vector<BuildUnit> pair_units(const ReproducedFault& known,
                                  const std::vector<Record>& candidate, bool links);

// Whether it makes no difference which side's object is taken.
bool has_same_objects(const ReproducedFault& known, const BuildUnit& unit);

// The candidate's recipe, with the reference's objects and commands for `units`.
Recipe mixture(const ReproducedFault& known, const std::vector<BuildUnit>& units);

// Makes the recipe use `object` for the unit. The object must have been compiled in the candidate's
// folder.
void swap_in(const ReproducedFault& known, const BuildUnit& unit, const fs::path& object,
             Recipe& recipe);

// Runs `words` as that side ran the record's command: in its folder, with its variables.
ToolResult run_as(Prober& prober, const BuiltSide& side, const Record& record, const Words& words);

// Leaves out the flags that the record's compiler does not know. flang lacks many of Clang's.
Words known_flags(Prober& prober, const BuiltSide& side, const Record& record, Words flags);

CompilerFamily family_of(Prober& prober, const BuiltSide& side, const Record& record);

}  // namespace assay::bisect
