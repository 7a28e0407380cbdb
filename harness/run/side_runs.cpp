#include "run/side_runs.h"

#include <algorithm>

#include "base/parallel.h"

namespace assay {
namespace {

// With benchmarks to spare, each thread has its own, and more threads would only cost time.
size_t threads_for_sides(const Plan& plan) {
  return plan.benchmarks.size() < 16 * plan.request.jobs ? plan.request.jobs : 1;
}

}  // namespace

SideRuns::SideRuns(Lab& lab, size_t index)
    : bench_(lab, index), threads_(threads_for_sides(lab.plan())) {}

fs::path SideRuns::outputs_of(const SideTask& task, RunKind kind, int round) const {
  fs::path folder = bench_.folder_of("outputs", *task.mode, *task.side);
  if (kind == RunKind::kFirst) return folder;
  return folder / fmt::format("{}{}", name_of(kind), round > 1 ? fmt::format("-{}", round) : "");
}

std::vector<BuildRef> SideRuns::build(const std::vector<SideTask>& tasks) {
  std::vector<BuildRef> builds;
  builds.reserve(tasks.size());
  for (const SideTask& task : tasks)
    builds.push_back(bench_.find_build(*task.mode, *task.side, task.generation));
  const bool one_at_a_time = std::ranges::any_of(
      tasks, [](const SideTask& task) { return task.mode->build.mentions(kInputsVariable); });
  // First those that no other benchmark is at, so that no thread waits while there is work.
  parallel_for(builds.size(), one_at_a_time ? 1 : threads_,
               [&](size_t i) { builds[i]->ensure(one_at_a_time); });
  for (const BuildRef& build : builds) build->ensure();
  return builds;
}

std::vector<Capture> SideRuns::run_all(const std::vector<SideTask>& tasks, RunKind kind,
                                       int round) {
  const std::vector<BuildRef> builds = build(tasks);
  std::vector<BuildRef> distinct;
  for (const BuildRef& build : builds) {
    if (std::ranges::count(distinct, build) == 0) distinct.push_back(build);
  }
  const bool take_turns =
      std::ranges::any_of(distinct, [](const BuildRef& one) { return one->made().takes_turns(); });

  std::vector<Capture> captures(tasks.size());
  parallel_for(distinct.size(), take_turns ? 1 : threads_, [&](size_t which) {
    Lease lease(bench_, distinct[which]);
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (builds[i] == distinct[which])
        captures[i] = lease.run(*tasks[i].mode, {outputs_of(tasks[i], kind, round)});
    }
  });
  for (size_t i = 0; i < tasks.size(); ++i) warn_of_same_binary(tasks[i], captures[i]);
  return captures;
}

Capture SideRuns::run_timed(const SideTask& task, RunKind kind, bool observe_gpu) {
  return bench_.run(
      bench_.build(*task.mode, *task.side), *task.mode,
      {.folder = outputs_of(task, kind, 1), .observe_gpu = observe_gpu, .is_timed = true});
}

void SideRuns::warn_of_same_binary(const SideTask& task, Capture& capture) {
  if (task.side->is_reference() || capture.failure) return;
  const Side& reference = bench_.lab().plan().reference();
  const std::string& own = bench_.build(*task.mode, *task.side)->made().executables;
  if (own.empty() || own != bench_.build(*task.mode, reference)->made().executables) return;
  capture.warnings.push_back(
      {WarningKind::kSameBinary,
       fmt::format("{} and {} have the same executables, so this may validate "
                   "nothing; does the build use the variants' variables?",
                   reference.variant.name, capture.variant)});
}

}  // namespace assay
