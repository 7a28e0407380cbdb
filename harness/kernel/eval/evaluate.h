// From sources to evaluations: `assay kernel eval`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kernel/eval/compiler.h"
#include "rules/project.h"

namespace assay::kernel {

struct EvaluationOptions {
  std::vector<std::string> kernels;     // none: all
  std::vector<std::string> suites;      // none: all
  std::vector<std::string> solutions;   // files, or "-"; none: those in solutions/
  std::optional<std::string> language;  // of those files; else their endings tell
  std::optional<double> timeout;
  std::optional<std::string> seed;
  std::optional<std::string> launcher;
  CompilerChoice cxx;
  CompilerChoice nvcc;
};

// Checks all the user's files before it runs anything. `finished` gets each kernel's result as soon
// as it is complete. Throws an Error if a definition, a workload or a reference is at fault.
std::vector<KernelResult> evaluate_kernels(
    const Project& project, const EvaluationOptions& options, const Progress& progress,
    const std::function<void(const KernelResult&)>& finished);

// Adds the kernel's Traces to a file, whole, even if another assay is adding to it too.
void append_traces(const std::filesystem::path& file, const KernelResult& kernel);

}  // namespace assay::kernel
