// What a command line asks to have evaluated.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/catalog.h"
#include "kernel/eval/compiler.h"

namespace assay::kernel {

struct EvaluationOptions {
  std::vector<std::string> kernels;     // none: all
  std::vector<std::string> suites;      // none: all
  std::vector<std::string> solutions;   // files, or "-"; none: those in solutions/
  std::optional<std::string> language;  // of those files; else their endings tell
  std::optional<double> timeout;
  std::optional<std::string> seed;
  std::optional<std::string> launcher;
  std::optional<std::string> dataset;  // in place of the project's kernels
  std::optional<std::string> python;
  bool no_timing = false;
  bool no_sanitize = false;
  CompilerChoice cxx;
  CompilerChoice nvcc;
};

struct Task {
  Kernel kernel;  // with the solutions that were asked for, at least one
  std::vector<Workload> workloads;
  std::vector<Workload> skipped;  // for a tensor file that is absent
};

struct Selection {
  std::vector<Task> tasks;
  std::vector<std::string> without_solutions;  // kernels
  double timeout = 0;
  uint64_t seed = 0;
};

// Throws an Error for bad usage, for a mistake in the project, and if there is nothing to do.
// With a data set, `project` is not used.
Selection select_tasks(const Project& project, const EvaluationOptions& options);

}  // namespace assay::kernel
