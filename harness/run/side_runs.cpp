#include "run/side_runs.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "execute/prebuilt_files.h"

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
        captures[i] = lease.run(*tasks[i].mode,
                                {.folder = outputs_of(tasks[i], kind, round), .is_judged = true});
    }
  });
  return captures;
}

Capture SideRuns::run_timed(const SideTask& task, RunKind kind, const SampleRequest& request) {
  return bench_.run(
      bench_.build(*task.mode, *task.side), *task.mode,
      {.folder = outputs_of(task, kind, 1),
       .observe_gpu = request.inject,
       .is_timed = true,
       .is_judged = kind == RunKind::kFirst,
       .metering = kind == RunKind::kTimed ? metering_for(request) : Metering::kNone});
}

ModeCaptures SideRuns::start_captures(const Mode& mode, Capture reference) {
  const Benchmark& benchmark = bench_.benchmark();
  ModeCaptures captures = {benchmark.name, mode.name, bench_.provenance(mode),
                           std::move(reference)};
  captures.secrets = bench_.lab().plan().secrets_of(benchmark).names();
  return captures;
}

bool SideRuns::builds_the_same_again(const SideTask& task, const Capture& candidate) {
  const BuildRef again = bench_.find_build(*task.mode, *task.side, Generation::kSecond);
  bench_.lab().wait_until(bench_.build(*task.mode, *task.side)->made_at() + kRerunDelay);
  again->ensure();
  return again->made().executables == candidate.executables;
}

std::optional<Warning> SideRuns::toolchain_warning(const SideTask& task, bool has_same_executables,
                                                   const Capture& candidate) {
  const Mode& mode = *task.mode;
  const Variant& reference = bench_.lab().plan().reference().variant;
  const BuildRef build = bench_.build(mode, *task.side);
  const ToolchainProbe probe = bench_.lab().toolchain_probe(build->made(), has_same_executables);
  if (probe.variables.empty()) {
    if (!has_same_executables || candidate.executables.empty()) return std::nullopt;
    return Warning{WarningKind::kSameBinary,
                   fmt::format("{} and {} have the same executables, so this checks no compiler",
                               reference.name, candidate.variant)};
  }

  const BuildRef spoiled = bench_.build(mode, *task.side, Generation::kSpoiled);
  const Build& made = spoiled->made();
  if (made.failure && made.failure->failure->blameless)
    fail("{} {}", candidate.variant, made.failure->failure->reason);
  if (made.failure) return std::nullopt;
  // Otherwise executables that differ are a sign that something has reached the build, unless no
  // two builds are alike, as with __TIME__.
  const bool is_unchanged = made.executables == candidate.executables &&
                            (has_same_executables || probe.flags_may_hide_it);
  if (!is_unchanged && (!probe.breaks_build || builds_the_same_again(task, candidate)))
    return std::nullopt;
  // It may be the run that compiles, beside a tool that came with the source.
  const Capture run = bench_.run(spoiled, mode, {.observe_gpu = false});
  if (run.exit_status != candidate.exit_status) return std::nullopt;
  return unused_toolchain_doubt(probe, reference.name, candidate.variant);
}

void SideRuns::compare_builds(const SideTask& task, const Capture& reference, Capture& candidate) {
  if (reference.failure || candidate.failure) return;
  for (const std::string& program : candidate.outside_programs) {
    if (std::ranges::count(reference.outside_programs, program) == 0) continue;
    add_once(
        candidate.warnings,
        {WarningKind::kSharedFolder,
         printable(fmt::format("both sides start {}, which changed during this run, so each may "
                               "have run the other's; start the program in the current folder",
                               program)),
         printable(program)});
  }
  const BuildRef of_reference = bench_.build(*task.mode, bench_.lab().plan().reference());
  const BuildRef of_candidate = bench_.build(*task.mode, *task.side);
  if (const auto doubt = doubt_about_old_programs(of_reference->made(), of_candidate->made()))
    candidate.warnings.push_back(*doubt);
  // A test that only compiles may leave nothing, as under -fsyntax-only.
  if (candidate.executables.empty() && !task.mode->is_compile_only()) return;
  if (const auto warning =
          toolchain_warning(task, reference.executables == candidate.executables, candidate))
    candidate.warnings.push_back(*warning);
}

}  // namespace assay
