#include "kernel/eval/equipment.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "os/file.h"

namespace assay::kernel {
namespace {

struct Needs {
  bool gpu = false;
  bool python = false;
  std::set<Language> compilers;

  void add(const SourceFile& source) {
    gpu |= source.needs_gpu();
    python |= source.python.has_value();
    if (!source.python) compilers.insert(source.language);
  }
};

Needs needs_of(const Selection& selection) {
  Needs needs;
  for (const Task& task : selection.tasks) {
    const std::vector<SourceFile>& references = task.kernel.references;
    for (const SourceFile& solution : task.kernel.solutions) {
      if (solution.unusable) continue;
      needs.add(solution);
      const bool uses_torch = solution.python && solution.python->uses_torch();
      needs.gpu |= uses_torch;
      // Where a compiled reference is sure to serve, the others are not even looked at.
      const Language own = solution.needs_gpu() ? Language::kCuda : Language::kCpp;
      const auto first = std::ranges::find(references, own, &SourceFile::language);
      if (first != references.end() && !uses_torch) {
        needs.add(*first);
        continue;
      }
      for (const SourceFile& reference : references) needs.add(reference);
    }
  }
  return needs;
}

}  // namespace

Equipment find_equipment(const Selection& selection, const EvaluationOptions& options,
                         const JudgeClient& judges) {
  const Needs needs = needs_of(selection);
  Equipment equipment;
  if (needs.python) equipment.python = options.python.value_or("python3");
  // Workers run in other folders. A link stays as it is, since it makes a virtual environment.
  if (contains(equipment.python, "/")) equipment.python = fs::absolute(equipment.python);
  equipment.machine = judges.describe(needs.gpu, equipment.python);
  if (options.python && needs.python && equipment.machine.python.empty()) {
    fail("--python cannot be used: {}", equipment.machine.why_no_python);
  }
  for (const Language language : needs.compilers) {
    equipment.toolchains[language] = find_toolchain(
        language, language == Language::kCuda ? options.nvcc : options.cxx, equipment.machine);
  }
  return equipment;
}

}  // namespace assay::kernel
