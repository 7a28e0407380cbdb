#include "kernel/eval/selection.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <random>

#include "base/text.h"
#include "kernel/definition/dataset.h"
#include "kernel/definition/kernel_files.h"
#include "kernel/torch/units.h"
#include "os/file.h"

namespace assay::kernel {
namespace {

constexpr double kDefaultTimeoutSeconds = 120;

// Without --seed the seed is random, so that no solution can have been fitted to it.
uint64_t chosen_seed(const std::optional<std::string>& text) {
  if (!text) return std::random_device()();
  uint64_t seed = 0;
  const char* const end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, seed);
  if (error != std::errc() || stop != end) {
    fail("--seed must be a whole number, 0 or more, not '{}'", one_line(*text));
  }
  return seed;
}

SourceFile given_solution(const fs::path& path, const std::optional<std::string>& language) {
  const auto chosen = language ? from_name<Language>(*language) : language_of(path);
  if (path == "-") return read_source(path, chosen.value_or(Language::kCpp));
  if (std::error_code ignored; !fs::exists(path, ignored) || fs::is_directory(path)) {
    fail("--solution {}: there is no such file", path.string());
  }
  if (!chosen) {
    fail("--solution {}: it ends in none of .cpp, .cu, .py and .json; add --language",
         path.string());
  }
  return read_source(path, chosen);
}

std::vector<SourceFile> given_solutions(const EvaluationOptions& options) {
  std::vector<SourceFile> sources;
  for (const std::string& path : options.solutions) {
    const SourceFile source =
        given_solution(path, options.has_units() ? "python" : options.language);
    for (const SourceFile& other : sources) {
      if (other.name != source.name || other.language != source.language) continue;
      fail("{} and {} would both be the solution '{}'", other.path.string(), path, source.name);
    }
    sources.push_back(source);
  }
  return sources;
}

Task task_of(const Kernel& kernel, const EvaluationOptions& options) {
  Task task = {kernel};
  if (kernel.holds_orphans()) return task;
  for (Workload& workload : select_workloads(kernel, options.suites)) {
    (workload.absent ? task.skipped : task.workloads).push_back(std::move(workload));
  }
  return task;
}

void require_one_source_of_kernels(const EvaluationOptions& options) {
  if (!!options.dataset + !!options.problems + !!options.operators + !!options.single_operator > 1)
    fail("give only one of --dataset, --problems, --operators and --operator");
  if (options.solution_folder && !options.problems)
    fail("--solutions goes with --problems; for one file, give --solution");
  if ((options.inputs || !options.dtypes.empty()) && !options.has_operators())
    fail("--inputs and --dtype go with --operators or --operator");
  if (options.has_units() && (!options.kernels.empty() || !options.suites.empty()))
    fail(
        "a NAME and --suite choose among definitions; name one problem's file, or give --operator");
  for (const std::string& dtype : options.dtypes)
    require_known(dtype, all_names<Dtype>(), "--dtype: there is no type");
}

}  // namespace

Selection select_tasks(const Project& project, const EvaluationOptions& options) {
  Selection selection = {.timeout = options.timeout.value_or(kDefaultTimeoutSeconds),
                         .seed = chosen_seed(options.seed)};
  if (!std::isfinite(selection.timeout) || selection.timeout <= 0) {
    fail("--timeout must be more than 0 seconds");
  }
  if (options.launcher && trim(*options.launcher).empty()) fail("--launcher needs a command");
  if (options.language && options.solutions.empty()) {
    fail("--language tells the language of a --solution, and there is none");
  }
  require_one_source_of_kernels(options);
  if (options.problems) select_problems(options, given_solutions(options), selection);
  if (options.has_operators()) select_operators(options, given_solutions(options), selection);
  if (options.has_units()) return selection;

  std::vector<Kernel> kernels = options.dataset ? load_dataset(*options.dataset, options.kernels)
                                                : load_kernels(project, options.kernels);
  if (kernels.empty()) fail("this project has no kernels; start one with: assay kernel new NAME");
  if (!options.solutions.empty()) {
    std::erase_if(kernels, std::mem_fn(&Kernel::holds_orphans));
    if (kernels.size() > 1) {
      fail("--solution is for one kernel, so name it: assay kernel eval NAME --solution FILE");
    }
    kernels[0].solutions = given_solutions(options);
    for (SourceFile& given : kernels[0].solutions) match_definition(given, kernels[0].definition);
  }
  for (const Kernel& kernel : kernels) {
    if (!kernel.solutions.empty()) {
      selection.tasks.push_back(task_of(kernel, options));
    } else if (!options.kernels.empty() || kernels.size() == 1) {
      fail("there are no solutions {}; add one, or give --solution FILE",
           options.dataset ? "for " + kernel.name : "in kernels/" + kernel.name + "/solutions/");
    } else {
      selection.without_solutions.push_back(kernel.name);
    }
  }
  if (selection.tasks.empty()) {
    fail("none of the {} has a file in solutions/, so nothing would run",
         count_of(kernels.size(), options.dataset ? "definition" : "kernel"));
  }
  return selection;
}

}  // namespace assay::kernel
