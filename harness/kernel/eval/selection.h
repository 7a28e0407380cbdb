// What a command line asks to have evaluated.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernel/definition/catalog.h"
#include "kernel/eval/compiler.h"

namespace assay::kernel {

// The options of `assay kernel eval`.
struct EvaluationOptions {
  std::vector<std::string> kernels;     // none: all
  std::vector<std::string> suites;      // none: all
  std::vector<std::string> solutions;   // files, or "-"; none: those in solutions/
  std::optional<std::string> language;  // of those files; else their endings tell
  std::optional<double> timeout;
  std::optional<std::string> seed;
  std::optional<std::string> launcher;
  std::optional<std::string> dataset;  // in place of the project's kernels
  // Likewise, KernelBench's problems, or ATen operators on OpInfo's samples or on a trace's.
  std::optional<std::string> problems;
  std::optional<std::string> solution_folder;
  std::optional<std::string> operators;
  std::optional<std::string> single_operator;
  std::optional<std::string> inputs;
  std::vector<std::string> dtypes;
  std::optional<std::string> python;
  bool no_timing = false;
  bool no_sanitize = false;
  CompilerChoice cxx;
  CompilerChoice nvcc;

  bool has_operators() const { return operators || single_operator; }
  // A unit is a KernelBench problem or an ATen operator.
  bool has_units() const { return problems || has_operators(); }
  bool needs_project() const { return !dataset && !has_units(); }
};

// One kernel, problem or operator to evaluate.
struct Task {
  Kernel kernel;  // with the solutions that were asked for; only a problem may have none
  std::vector<Workload> workloads;
  std::vector<Workload> skipped;  // these need a tensor file that is absent
  std::string unit_source;        // a problem's file, or an operator's name as it was given
  std::vector<RefusedSample> refusals;
};

struct Selection {
  std::vector<Task> tasks;
  std::vector<std::string> without_solutions;  // the names of kernels that have none
  std::optional<std::string> trace;   // the text of the TorchBench trace that --inputs names
  std::vector<std::string> mistakes;  // in that trace, each with its line
  double timeout = 0;
  uint64_t seed = 0;
};

// Throws an Error for bad usage, for a mistake in the project, and if there is nothing to do.
// `project` is used only if the options need one.
Selection select_tasks(const Project& project, const EvaluationOptions& options);

}  // namespace assay::kernel
