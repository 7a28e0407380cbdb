// `assay diff`: builds both sides, runs nothing, and says which functions' machine code differs.
//
// Start with diff_benchmarks(). diff/build_code finds and disassembles the files of a build,
// diff/code_change pairs the files and functions of two builds, and diff/listing makes a text of
// each function in which nothing depends on where it lies.
#pragma once

#include "diff/code_change.h"
#include "execute/plan.h"
#include "lab/lab.h"

namespace assay::diff {

inline constexpr size_t kDiffsInPages = 20;

// One distinct build of a benchmark, for one candidate.
struct BenchmarkDiff {
  std::string benchmark;
  std::string mode;  // if its modes have several builds
  std::string candidate;
  std::shared_ptr<const CodeChange> change;  // the same for benchmarks that share their builds
  std::string problem;                       // why there is no `change`
  int status = 0;                            // that this problem gives the command
};

// To save memory, the instructions are kept only of the functions whose names hold `function`.
// Without that, they are kept of the kDiffsInPages largest changes.
std::vector<BenchmarkDiff> diff_benchmarks(Plan plan, const std::optional<std::string>& function,
                                           const LabOptions& options);

int status_of(const std::vector<BenchmarkDiff>& diffs);

}  // namespace assay::diff
