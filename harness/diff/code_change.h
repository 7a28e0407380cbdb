// How the machine code of two builds differs.
#pragma once

#include <filesystem>

#include "diff/listing.h"

namespace assay::diff {

struct FunctionChange {
  std::string name;
  std::string program;                // the file, if the build made several
  std::optional<Function> reference;  // their texts are empty unless they are kept for a diff
  std::optional<Function> candidate;

  const char* state() const { return !reference ? "added" : !candidate ? "removed" : "changed"; }
  uint64_t reference_bytes() const { return reference ? reference->bytes : 0; }
  uint64_t candidate_bytes() const { return candidate ? candidate->bytes : 0; }
  int64_t growth() const { return static_cast<int64_t>(candidate_bytes() - reference_bytes()); }
  // The larger change in size comes first, and then the shorter function, which is easier to read.
  bool comes_before(const FunctionChange& other) const;
};

struct CodeChange {
  uint64_t functions = 0;
  uint64_t reference_bytes = 0;
  uint64_t realigned = 0;  // functions that differ only in their padding
  bool data_changed = false;
  std::vector<FunctionChange> changed;  // in the order of comes_before()
};

struct BuiltFolder {
  std::filesystem::path folder;
  std::string own_path;  // which __FILE__ may have put into the data; as long on both sides
};

// Of the programs and libraries that the builds made, and of the objects that are in none. Throws
// an Error if one cannot be read.
CodeChange compare_builds(const BuiltFolder& reference, const BuiltFolder& candidate);

}  // namespace assay::diff
