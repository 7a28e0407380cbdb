// Runs a disassembler.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay::diff {

inline constexpr uint64_t kLargestProgram = 4'000'000'000;

// Returns the tool's standard output, in English. Throws an Error if it fails.
std::string output_of_tool(std::vector<std::string> arguments);

}  // namespace assay::diff
