#include "judge/reference_lab.h"

#include <algorithm>

#include "execute/jobs.h"
#include "judge/inspection.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"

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

ReferenceLab::ReferenceLab(const Plan& plan, const Benchmark& benchmark, Progress progress)
    : plan_(plan),
      benchmark_(benchmark),
      progress_(std::move(progress)),
      machine_(take_machine(plan.project, FileLock::Kind::kShared, progress_)),
      scratch_(plan.project),
      inputs_(benchmark, scratch_.folder.path() / "work") {
  progress_("building " + benchmark.name);
  for (const Mode& mode : benchmark.modes) {
    if (mode.is_compared() && !plan.skip_reason(mode, 0)) modes_.push_back({&mode});
  }
  if (const auto failed = inputs_.prepare(plan.project, plan.reference.variant,
                                          scratch_.folder.path() / "prepare.log")) {
    fail_with(*modes_.at(0).mode, *failed->failure);
  }
  for (size_t i = 0; i < modes_.size(); ++i) {
    const Mode& mode = *modes_[i].mode;
    size_t first = 0;
    while (!modes_[first].mode->shares_build_with(mode)) ++first;
    workspaces_.push_back(first < i ? workspaces_[first] : fresh_copy(mode));
    if (first < i) continue;
    if (const auto failed = build(workspaces_[i])) fail_with(mode, *failed->failure);
  }
}

fs::path ReferenceLab::new_folder(std::string_view kind) {
  return scratch_.folder.path() / fmt::format("{}.{:06}", kind, folders_++);
}

Workspace ReferenceLab::fresh_copy(const Mode& mode) {
  Workspace workspace(plan_.project, plan_.reference.variant, mode, new_folder("work"),
                      inputs_.folder());
  workspace.copy_source();
  return workspace;
}

std::optional<Capture> ReferenceLab::build(const Workspace& workspace) {
  return workspace.build(new_folder("log"));
}

Capture ReferenceLab::run(const Workspace& workspace, const Mode& mode) {
  // Taking turns on the inputs is what tells who changed them.
  std::unique_lock turn(inputs_mutex_, std::defer_lock);
  if (inputs_.in_use()) turn.lock();
  if (inputs_.spoiled())
    fail("{}: a run changed $ASSAY_INPUTS, which could not be put back", benchmark_.name);
  Capture capture = workspace.run(mode, new_folder("outputs"), workspace.variant().gpu).capture;
  if (benchmark_.prepare) capture.outputs.paths.push_back(inputs_.preparation_path());
  if (inputs_.undo_changes()) capture.failure = {"changed $ASSAY_INPUTS"};
  return capture;
}

void ReferenceLab::run_again() {
  sleep_until(next_run_);
  for (size_t i = 0; i < modes_.size(); ++i) {
    const Mode& mode = *modes_[i].mode;
    progress_(fmt::format("running {} ({})", label_of(benchmark_.name, mode.name),
                          modes_[i].runs.size() + 1));
    const Capture& capture = modes_[i].runs.emplace_back(run(workspaces_[i], mode));
    if (const auto failure = inspect(capture, mode, Role::kReference).failure) {
      fail_with(mode, *failure);
    }
  }
  next_run_ = std::chrono::steady_clock::now() + kRerunDelay;
}

void ReferenceLab::fail_with(const Mode& mode, const Failure& failure) const {
  fail("{}: the reference {} {}{}{}", label_of(benchmark_.name, mode.name),
       plan_.reference.variant.name, failure.reason, failure.log.empty() ? "" : "\n",
       trim(failure.log));
}

}  // namespace assay
