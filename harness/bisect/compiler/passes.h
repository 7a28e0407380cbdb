// Reads the lists of passes that the compilers print.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bisect/compiler/command_line.h"

namespace assay::bisect {

struct LlvmPass {
  std::string name;
  std::optional<std::string> function;  // its symbol
};

// Reads what -mllvm -opt-bisect-limit=-1 prints. The pass with the number N is at N - 1.
std::vector<LlvmPass> llvm_passes_in(std::string_view log);

// Reads what -fdump-passes prints. Returns, in order, the passes that are on and that GCC can do
// without, such as "tree-vect".
Words gcc_passes_in(std::string_view log);

}  // namespace assay::bisect
