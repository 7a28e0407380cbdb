// The ELF executables and libraries in a folder, for any processor.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "os/tree_state.h"

namespace assay {

struct Executables {
  // The checksum of their code and data; empty if there are no executables. Debug sections, build
  // ids and the folder's own path do not count.
  std::string checksum;
  // The size of the .text sections and CUDA kernels in the files for which `is_made` holds.
  uint64_t code_bytes = 0;
  std::set<std::string> made;    // the names of those files
  std::set<std::string> others;  // and of the rest
};

// `state` is that of `folder`. With `with_objects`, object files count as executables too.
Executables executables_in(const fs::path& folder, const TreeState& state,
                           const std::function<bool(const TreeEntry&)>& is_made,
                           bool with_objects = false);

// The names, without folders, of the files from which an object, an archive or a shared library was
// compiled. An executable has those of its C library too. Empty for any other file, and for one
// that is stripped.
std::set<std::string> sources_of_library(const fs::path& file);

}  // namespace assay
