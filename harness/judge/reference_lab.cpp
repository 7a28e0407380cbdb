#include "judge/reference_lab.h"

#include <algorithm>

#include "execute/build_key.h"
#include "execute/jobs.h"
#include "judge/inspection.h"
#include "judge/mode_baseline.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"

namespace assay {
namespace {

// With nothing to copy or build, a Build still holds the mode's variables.
std::string lab_key(const Benchmark& benchmark, const Mode& mode) {
  const std::string key = build_key(benchmark, mode);
  return key.empty() ? label_of(benchmark.name, mode.name) : key;
}

std::string label_of_entry(const ModeRuns& entry) {
  return label_of(entry.benchmark->name, entry.mode->name);
}

}  // namespace

Plan make_reference_plan(const Project& project, RunRequest request) {
  request.candidates.emplace();
  Plan plan = make_plan(project, request);
  catch_interrupts();
  probe_variants(plan);
  make_state_folder(project);
  return plan;
}

std::optional<std::string> why_not_compared(const Plan& plan, const Benchmark& benchmark) {
  std::optional<std::string> reason = "it has no correctness mode";
  for (const Mode& mode : benchmark.modes) {
    if (mode.is_compared() && reason) reason = plan.skip_reason(mode, 0);
  }
  return reason;
}

ReferenceLab::Scratch::Scratch(const Project& project) : folder(project.state, new_id()) {}

ReferenceLab::Scratch::~Scratch() {
  std::error_code left_for_a_later_run;
  fs::remove_all(folder.path(), left_for_a_later_run);
}

ReferenceLab::ReferenceLab(const Plan& plan, std::span<const Benchmark> benchmarks,
                           const Progress& progress)
    : benchmark_(benchmarks.front()),
      machine_(take_machine(plan.project, FileLock::Kind::kShared, progress)),
      scratch_(plan.project),
      jobs_(plan.request.jobs, 1, progress),
      executor_(plan.project, scratch_.folder.path(), runner_, jobs_),
      reference_(plan.reference().variant) {
  for (const Benchmark& benchmark : benchmarks) {
    if (why_not_compared(plan, benchmark)) continue;
    std::shared_ptr<Inputs>& inputs = inputs_[prepare_key(benchmark)];
    if (!inputs)
      inputs = executor_.prepare(benchmark, reference_, new_folder("work"), new_folder("log"));
    for (const Mode& mode : benchmark.modes) {
      if (!mode.is_compared() || plan.skip_reason(mode, 0)) continue;
      modes_.push_back({.mode = &mode, .benchmark = &benchmark});
      std::unique_ptr<KeptBuild>& kept = builds_[lab_key(benchmark, mode)];
      if (kept) continue;
      const Build build = build_for(benchmark, mode, {});
      if (build.failure) fail_as(label_of(benchmark.name, mode.name), *build.failure->failure);
      kept = std::make_unique<KeptBuild>(build, new_folder("work"));
    }
  }
}

fs::path ReferenceLab::new_folder(std::string_view kind) {
  return scratch_.folder.path() / fmt::format("{}.{:06}", kind, folders_++);
}

// Trouble must not pass for a fault of a mutant.
Build ReferenceLab::build_for(const Benchmark& benchmark, const Mode& mode,
                              std::function<void(const fs::path&)> edit) {
  Build build = executor_.build(mode.build, reference_,
                                {benchmark.name, new_folder("work"), new_folder("log"),
                                 inputs_.at(prepare_key(benchmark)), std::move(edit)});
  if (build.failure && build.failure->failure->blameless)
    fail_as(label_of(benchmark.name, mode.name), *build.failure->failure);
  return build;
}

Build ReferenceLab::build_anew(const Mode& mode, std::function<void(const fs::path&)> edit) {
  return build_for(benchmark_, mode, std::move(edit));
}

const Build& ReferenceLab::fresh_build(const ModeRuns& entry) {
  Workspace& workspace = builds_.at(lab_key(*entry.benchmark, *entry.mode))->workspace;
  workspace.reset();
  return workspace.build();
}

// Under a preloaded library only the outputs matter, so the GPU is not observed.
Capture ReferenceLab::run_in(const Build& build, const std::string& label, const RunSpec& spec,
                             const std::optional<Preload>& preload) {
  std::unique_lock turn(turn_, std::defer_lock);
  if (build.takes_turns()) turn.lock();
  Capture capture = executor_.run(
      build, spec,
      {"running " + label, new_folder("outputs"), build.variant.gpu && !preload, preload});
  if (capture.failure && capture.failure->blameless) fail_as(label, *capture.failure);
  return capture;
}

Capture ReferenceLab::run(const Build& build, const Mode& mode) {
  return run_in(build, label_of(benchmark_.name, mode.name), mode.run, std::nullopt);
}

Capture ReferenceLab::run_with(const ModeRuns& entry, const Preload& preload, double timeout) {
  RunSpec spec = entry.mode->run;
  spec.limits.timeout = std::min(spec.limits.timeout, timeout);
  Capture capture = run_in(fresh_build(entry), label_of_entry(entry), spec, preload);
  capture.failure = inspect(capture, entry.mode->check, Nan::kIsCompared).failure;
  return capture;
}

void ReferenceLab::add_vouching(ModeRuns& entry) {
  const fs::path& project = executor_.project().root;
  const Baselines baselines(project);
  const FileLock lock = baselines.lock_for_reading();
  const ModeBaseline baseline(
      baselines.load({reference_.baselines, entry.benchmark->name, entry.mode->name}), project,
      *entry.mode, entry.runs.front());
  Mode& vouched = vouched_modes_.emplace_back(*entry.mode);
  vouched.check = baseline.vouched_spec();
  entry.mode = &vouched;
}

void ReferenceLab::run_again() {
  executor_.wait_until(next_run_);
  for (ModeRuns& entry : modes_) {
    entry.runs.push_back(
        run_in(fresh_build(entry), label_of_entry(entry), entry.mode->run, std::nullopt));
    if (entry.runs.size() == 1) add_vouching(entry);
    Inspection inspection = inspect(entry.runs.back(), entry.mode->check, Nan::kFails);
    if (inspection.failure) fail_as(label_of_entry(entry), *inspection.failure);
    if (entry.runs.size() == 1) entry.first = std::move(inspection);
  }
  next_run_ = std::chrono::steady_clock::now() + kRerunDelay;
}

void ReferenceLab::fail_with(const Mode& mode, const Failure& failure) const {
  fail_as(label_of(benchmark_.name, mode.name), failure);
}

void ReferenceLab::fail_as(const std::string& label, const Failure& failure) const {
  fail("{}: the reference {} {}{}{}", label, reference_.name, failure.reason,
       failure.log.empty() ? "" : "\n", trim(failure.log));
}

}  // namespace assay
