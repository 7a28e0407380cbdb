#include "kernel/torch/batches.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::kernel {
namespace {

void add_unit(const Task& task, size_t unit, OperatorBatch& batch) {
  Kernel& kernel = batch.task.kernel;
  if (batch.units.empty()) {
    kernel = task.kernel;
    for (SourceFile& solution : kernel.solutions)
      solution.python = task.kernel.references.front().python;
  }
  batch.units.push_back(unit);
  std::ranges::copy(task.workloads, std::back_inserter(batch.task.workloads));
  for (size_t i = 0; i < kernel.solutions.size(); ++i) {
    const auto& [name, text] = *task.kernel.solutions[i].python->files.begin();
    const std::string file = fmt::format("unit{}/{}", unit, name);
    kernel.solutions[i].python->files[file] = text;
    kernel.solutions[i].python->unit_files[std::to_string(unit)] = file;
  }
}

}  // namespace

std::vector<OperatorBatch> batches_of(const std::vector<Task>& tasks, size_t wanted) {
  size_t evaluations = 0;
  for (const Task& task : tasks)
    evaluations += task.workloads.size() * task.kernel.solutions.size();
  const size_t most = std::clamp<size_t>(evaluations / wanted, 300, 2000);
  std::vector<OperatorBatch> batches;
  for (size_t unit = 0; unit < tasks.size(); ++unit) {
    const Task& task = tasks[unit];
    if (!task.kernel.definition.unjudged.empty()) continue;
    const size_t solutions = task.kernel.solutions.size();
    auto batch = std::ranges::find_if(batches, [&](const OperatorBatch& other) {
      return std::ranges::equal(other.task.kernel.solutions, task.kernel.solutions, {},
                                &SourceFile::language, &SourceFile::language) &&
             (other.task.workloads.size() + task.workloads.size()) * solutions <= most;
    });
    add_unit(task, unit, batch == batches.end() ? batches.emplace_back() : *batch);
  }
  return batches;
}

KernelResult result_of_unit(const Task& task, size_t unit, const KernelResult& batch) {
  KernelResult result = {.definition = task.kernel.name,
                         .workloads = task.workloads,
                         .seed = batch.seed,
                         .has_upstream = true,
                         .form = Form::kOperator,
                         .at_fault = batch.at_fault,
                         .is_timed = batch.is_timed,
                         .refusals = task.refusals};
  const auto first =
      std::ranges::find(batch.workloads, unit, &Workload::unit) - batch.workloads.begin();
  for (size_t i = 0; i < batch.solutions.size(); ++i) {
    SolutionResult& solution = result.solutions.emplace_back(batch.solutions[i]);
    solution.name = task.kernel.solutions[i].name;
    solution.language = task.kernel.solutions[i].language;
    if (solution.not_run) continue;
    const auto own = batch.solutions[i].evaluations.begin() + first;
    solution.evaluations.assign(own, own + std::ssize(task.workloads));
  }
  return result;
}

}  // namespace assay::kernel
