// The candidate's build with some of its objects swapped, for the reference's or for new ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bisect/probe/prober.h"

namespace assay::bisect {

// One compilation or link, as each side did it.
struct Unit {
  std::string name;  // its source, from the top of the benchmark's folder
  Record reference;
  std::optional<Record> candidate;  // which a build that failed may not have come to

  const std::string& key() const { return candidate ? candidate->id : reference.place; }
};

// Those that both sides have, the compilations by name and the links in order.
std::vector<Unit> pair_units(const Case& known, const std::vector<Record>& candidate, bool links);

// Whether it makes no difference which side's object is taken.
bool has_same_objects(const Case& known, const Unit& unit);

// The candidate's, with the reference's commands for `units`.
Recipe mixture(const Case& known, const std::vector<Unit>& units);

// `object` was made in the candidate's folder.
void swap_in(const Case& known, const Unit& unit, const fs::path& object, Recipe& recipe);

// Runs `words` as that side ran the record's command: in its folder, with its variables.
ToolResult run_as(Prober& prober, const Toolchain& side, const Record& record, const Words& words);

// Those of the flags that the record's compiler knows. flang lacks many of Clang's.
Words known_flags(Prober& prober, const Toolchain& side, const Record& record, Words flags);

CompilerFamily family_of(Prober& prober, const Toolchain& side, const Record& record);

}  // namespace assay::bisect
