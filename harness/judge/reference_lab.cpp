#include "judge/reference_lab.h"

#include <algorithm>

#include "execute/jobs.h"
#include "judge/inspection.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "judge/mode_baseline.h"

namespace assay {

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

ReferenceLab::ReferenceLab(const Plan& plan, const Benchmark& benchmark, const Progress& progress)
    : benchmark_(benchmark),
      machine_(take_machine(plan.project, FileLock::Kind::kShared, progress)),
      scratch_(plan.project),
      jobs_(plan.request.jobs, 1, progress),
      executor_(plan.project, scratch_.folder.path(), runner_, jobs_),
      reference_(plan.reference().variant),
      inputs_(executor_.prepare(benchmark, reference_, new_folder("work"), new_folder("log"))) {
  for (const Mode& mode : benchmark.modes) {
    if (!mode.is_compared() || plan.skip_reason(mode, 0)) continue;
    modes_.push_back({&mode});
    const auto [entry, is_new] = builds_.try_emplace(benchmark.build_group(mode));
    if (is_new) entry->second = build_anew(mode);
    if (const auto& failed = entry->second.failure) fail_with(mode, *failed->failure);
  }
}

fs::path ReferenceLab::new_folder(std::string_view kind) {
  return scratch_.folder.path() / fmt::format("{}.{:06}", kind, folders_++);
}

// Trouble must not pass for a fault of a mutant.
Build ReferenceLab::build_anew(const Mode& mode, std::function<void(const fs::path&)> edit) {
  Build build = executor_.build(mode.build, reference_, {benchmark_.name, new_folder("work"), new_folder("log"), inputs_, std::move(edit)});
  if (build.failure && build.failure->failure->blameless) fail_with(mode, *build.failure->failure);
  return build;
}

Capture ReferenceLab::run(const Build& build, const Mode& mode) {
  std::unique_lock turn(turn_, std::defer_lock);
  if (build.takes_turns()) turn.lock();
  Capture capture = executor_.run(build, mode.run, {"running " + label_of(benchmark_.name, mode.name), new_folder("outputs"), build.variant.gpu});
  if (capture.failure && capture.failure->blameless) fail_with(mode, *capture.failure);
  return capture;
}

void ReferenceLab::add_vouching(ModeRuns& entry) {
  const fs::path& project = executor_.project().root;
  const Baselines baselines(project);
  const FileLock lock = baselines.lock_for_reading();
  const ModeBaseline baseline(baselines.load({reference_.baselines, benchmark_.name, entry.mode->name}), project, *entry.mode, entry.runs.front());
  Mode& vouched = vouched_modes_.emplace_back(*entry.mode);
  vouched.check = baseline.vouched_spec();
  entry.mode = &vouched;
}

void ReferenceLab::run_again() {
  executor_.wait_until(next_run_);
  for (ModeRuns& entry : modes_) {
    entry.runs.push_back(run(builds_.at(benchmark_.build_group(*entry.mode)), *entry.mode));
    if (entry.runs.size() == 1) add_vouching(entry);
    Inspection inspection = inspect(entry.runs.back(), entry.mode->check, Nan::kFails);
    if (inspection.failure) fail_with(*entry.mode, *inspection.failure);
    if (entry.runs.size() == 1) entry.first = std::move(inspection);
  }
  next_run_ = std::chrono::steady_clock::now() + kRerunDelay;
}

void ReferenceLab::fail_with(const Mode& mode, const Failure& failure) const {
  fail("{}: the reference {} {}{}{}", label_of(benchmark_.name, mode.name), reference_.name,
       failure.reason, failure.log.empty() ? "" : "\n", trim(failure.log));
}

}  // namespace assay
