// `assay kernel new`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay::kernel {

struct SkeletonOptions {
  bool python = false;  // write it in Python, and not in C++
  bool cuda = false;    // add CUDA sources
};

// Writes kernels/NAME/ in the project, or in the current folder if there is none: a small kernel
// that evaluates as it stands. Returns its files. Throws an Error rather than replace anything.
std::vector<std::filesystem::path> write_skeleton(const std::string& name, SkeletonOptions options);

}  // namespace assay::kernel
