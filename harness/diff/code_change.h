// How the machine code of two builds differs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diff/build_code.h"
#include "diff/listing.h"

namespace assay::diff {

struct FunctionChange {
  std::string name;
  std::string program;                // the file, if the build made several
  std::optional<Function> reference;  // their texts are empty unless they are kept for a diff
  std::optional<Function> candidate;

  const char* state() const;  // "added", "removed" or "changed"
  uint64_t reference_bytes() const { return reference ? reference->bytes : 0; }
  uint64_t candidate_bytes() const { return candidate ? candidate->bytes : 0; }
  int64_t growth() const { return static_cast<int64_t>(candidate_bytes() - reference_bytes()); }
  // The larger change in size comes first, and then the shorter function, which is easier to read.
  bool comes_before(const FunctionChange& other) const;
};

// `functions` counts those of either side, and `reference_bytes` is the size of the reference's.
struct CodeChange {
  uint64_t functions = 0;
  uint64_t reference_bytes = 0;
  uint64_t realigned = 0;  // functions that differ only in their padding
  bool data_changed = false;
  std::vector<FunctionChange> changed;  // in the order of comes_before()
};

// Pairs the files of the two builds, and compares each pair function by function. Throws an Error
// if a file cannot be read.
CodeChange compare_builds(BuildCode& reference, BuildCode& candidate);

}  // namespace assay::diff
