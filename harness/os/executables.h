// The ELF executables and libraries in a folder, for any processor.
#pragma once

#include <functional>
#include <string>

#include "os/tree_state.h"

namespace assay {

struct Executables {
  // Of their code and data; empty if there are none. Debug sections, build ids and the folder's own
  // path do not count.
  std::string checksum;
  uint64_t code_bytes = 0;  // in the .text sections of those that `is_made` holds for
};

Executables executables_in(const fs::path& folder, const TreeState& state,
                           const std::function<bool(const TreeEntry&)>& is_made);

}  // namespace assay
