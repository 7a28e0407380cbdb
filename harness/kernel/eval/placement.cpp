#include "kernel/eval/placement.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/eval/flags.h"
#include "kernel/eval/python_program.h"

namespace assay::kernel {
namespace {

bool is_beyond_numpy(const Parameter& parameter) {
  return parameter.dtype >= Dtype::kBfloat16 && parameter.dtype <= Dtype::kFloat8E5m2;
}

std::optional<std::string> python_obstacle(const SourceFile& source, const Definition& definition,
                                           const Equipment& equipment) {
  const Machine& machine = equipment.machine;
  if (machine.python.empty()) {
    return fmt::format("Python cannot be used: {}; name one with --python", machine.why_no_python);
  }
  std::vector<std::string> needed = libraries_of(*source.python);
  if (source.python->imports.contains("tilelang")) needed.insert(needed.begin(), "tilelang");
  if (!source.python->uses_torch() && (std::ranges::any_of(definition.inputs, is_beyond_numpy) ||
                                       std::ranges::any_of(definition.outputs, is_beyond_numpy))) {
    needed.emplace_back("ml_dtypes");
  }
  for (const std::string& package : needed) {
    if (!machine.python.contains(package)) return lacks_package(package, equipment);
  }
  if (!source.needs_gpu()) return std::nullopt;
  if (machine.gpu.empty()) return "no GPU can be used: " + machine.why_no_gpu;
  if (!machine.python.contains("torch_cuda")) return lacks_package("torch with CUDA", equipment);
  return std::nullopt;
}

std::optional<std::string> obstacle(const SourceFile& source, const Definition& definition,
                                    const Equipment& equipment) {
  if (source.unusable) return source.unusable;
  auto found = source.python ? python_obstacle(source, definition, equipment)
                             : equipment.toolchains.at(source.language).unavailable;
  if (!found && source.language == Language::kCuda &&
      !runs_on(definition.build.arch, equipment.machine)) {
    found = fmt::format("it is built for {}, and the GPU is an {}", definition.build.arch,
                        equipment.machine.architecture);
  }
  return found;
}

// torch goes where it is wanted, if it can.
bool goes_to_gpu(const SourceFile& source, bool wanted, const Machine& machine) {
  if (source.needs_gpu()) return true;
  return wanted && source.python && source.python->uses_torch() && !source.python->cpu_only &&
         !machine.gpu.empty() && machine.python.contains("torch_cuda");
}

}  // namespace

std::string lacks_package(const std::string& package, const Equipment& equipment) {
  return fmt::format("it needs {}, which '{}' lacks", package, one_line(equipment.python));
}

Placement place_solution(const SourceFile& solution, const Kernel& kernel,
                         const Equipment& equipment) {
  Placement placement = {obstacle(solution, kernel.definition, equipment),
                         goes_to_gpu(solution, true, equipment.machine)};
  if (placement.not_run) return placement;
  std::vector<const SourceFile*> references;
  references.reserve(kernel.references.size());
  for (const SourceFile& reference : kernel.references) references.push_back(&reference);
  std::ranges::stable_sort(references, {}, [&](const SourceFile* reference) {
    return std::pair(reference->python.has_value(), reference->needs_gpu() != placement.on_gpu);
  });
  for (const SourceFile* reference : references) {
    const auto problem = obstacle(*reference, kernel.definition, equipment);
    if (!problem) {
      return {std::nullopt, placement.on_gpu, reference,
              goes_to_gpu(*reference, placement.on_gpu, equipment.machine)};
    }
    placement.not_run = "the reference cannot run: " + *problem;
  }
  return placement;
}

}  // namespace assay::kernel
