#include "kernel/eval/toolset.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "os/file.h"

namespace assay::kernel {
namespace {

struct ToolNeeds {
  bool gpu = false;
  bool python = false;
  std::set<Language> compiled_languages;

  void add(const SourceFile& source) {
    gpu |= source.needs_gpu();
    python |= source.python.has_value();
    if (!source.python) compiled_languages.insert(source.language);
  }
};

ToolNeeds needs_of(const Selection& selection) {
  ToolNeeds needs;
  for (const Task& task : selection.tasks) {
    const std::vector<SourceFile>& references = task.kernel.references;
    for (const SourceFile& solution : task.kernel.solutions) {
      if (solution.unusable) continue;
      needs.add(solution);
      const bool uses_torch = solution.python && solution.python->uses_torch();
      needs.gpu |= uses_torch;
      // If a compiled reference is sure to be used, the other references' needs do not count.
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

Toolset find_toolset(const Selection& selection, const EvaluationOptions& options,
                     const JudgeClient& judges) {
  const ToolNeeds needs = needs_of(selection);
  Toolset toolset;
  if (needs.python) toolset.python = options.python.value_or("python3");
  // Workers run in other folders. A link stays as it is, since it makes a virtual environment.
  if (contains(toolset.python, "/")) toolset.python = fs::absolute(toolset.python);
  toolset.machine = judges.describe(needs.gpu, toolset.python);
  if (options.python && needs.python && toolset.machine.python.empty()) {
    fail("--python cannot be used: {}", toolset.machine.why_no_python);
  }
  for (const Language language : needs.compiled_languages) {
    toolset.compilers[language] = find_compiler_pair(
        language, language == Language::kCuda ? options.nvcc : options.cxx, toolset.machine);
  }
  return toolset;
}

std::string lacks_python(const Toolset& toolset) {
  return fmt::format("Python cannot be used: {}; name one with --python",
                     toolset.machine.why_no_python);
}

std::string lacks_package(const std::string& package, const Toolset& toolset) {
  return fmt::format("it needs {}, which '{}' lacks", package, one_line(toolset.python));
}

}  // namespace assay::kernel
