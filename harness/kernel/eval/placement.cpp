#include "kernel/eval/placement.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/eval/flags.h"
#include "kernel/eval/python_program.h"

namespace assay::kernel {
namespace {

// Whether NumPy needs the package ml_dtypes for its type.
bool is_beyond_numpy(const Parameter& parameter) {
  const Dtype dtype = parameter.dtype;
  return dtype == Dtype::kBfloat16 || dtype == Dtype::kFloat8E4m3 || dtype == Dtype::kFloat8E5m2;
}

std::optional<std::string> python_obstacle(const SourceFile& source, const Definition& definition,
                                           const Toolset& toolset) {
  const Machine& machine = toolset.machine;
  if (machine.python.empty()) return lacks_python(toolset);
  std::vector<std::string> needed = libraries_of(*source.python);
  if (source.python->imports.contains("tilelang")) needed.insert(needed.begin(), "tilelang");
  if (!source.python->uses_torch() && (std::ranges::any_of(definition.inputs, is_beyond_numpy) ||
                                       std::ranges::any_of(definition.outputs, is_beyond_numpy))) {
    needed.emplace_back("ml_dtypes");
  }
  for (const std::string& package : needed) {
    if (!machine.python.contains(package)) return lacks_package(package, toolset);
  }
  if (!source.needs_gpu()) return std::nullopt;
  if (machine.gpu.empty()) return "no GPU can be used: " + machine.why_no_gpu;
  if (!machine.python.contains("torch_cuda")) return lacks_package("torch with CUDA", toolset);
  return std::nullopt;
}

// Why the source cannot run on this machine, if it cannot.
std::optional<std::string> obstacle(const SourceFile& source, const Definition& definition,
                                    const Toolset& toolset) {
  if (source.unusable) return source.unusable;
  auto found = source.python ? python_obstacle(source, definition, toolset)
                             : toolset.compilers.at(source.language).unavailable;
  if (!found && source.language == Language::kCuda &&
      !runs_on(definition.build.arch, toolset.machine)) {
    found = fmt::format("it is built for {}, and the GPU is an {}", definition.build.arch,
                        toolset.machine.architecture);
  }
  return found;
}

// CUDA and Triton always run on the GPU. A torch program does if that is `wanted` and possible.
bool goes_to_gpu(const SourceFile& source, bool wanted, const Machine& machine) {
  if (source.needs_gpu()) return true;
  return wanted && source.python && source.python->uses_torch() && !source.python->cpu_only &&
         machine.runs_torch_on_gpu();
}

}  // namespace

Placement place_solution(const SourceFile& solution, const Kernel& kernel, const Toolset& toolset) {
  Placement placement = {.not_run = obstacle(solution, kernel.definition, toolset),
                         .on_gpu = goes_to_gpu(solution, true, toolset.machine)};
  if (placement.not_run) return placement;
  std::vector<const SourceFile*> references;
  references.reserve(kernel.references.size());
  for (const SourceFile& reference : kernel.references) references.push_back(&reference);
  std::ranges::stable_sort(references, {}, [&](const SourceFile* reference) {
    return std::pair(reference->python.has_value(), reference->needs_gpu() != placement.on_gpu);
  });
  for (const SourceFile* reference : references) {
    const auto problem = obstacle(*reference, kernel.definition, toolset);
    if (!problem) {
      return {.on_gpu = placement.on_gpu,
              .reference = reference,
              .reference_on_gpu = goes_to_gpu(*reference, placement.on_gpu, toolset.machine)};
    }
    placement.not_run = "the reference cannot run: " + *problem;
  }
  return placement;
}

}  // namespace assay::kernel
