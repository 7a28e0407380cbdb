#include "bisect/lab/reproduce.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "bisect/lab/slowdown.h"
#include "judge/mode_baseline.h"
#include "os/tree_state.h"

namespace assay::bisect {
namespace {

class ReferenceFailed : public Error {
 public:
  using Error::Error;
};

// Looks for the fault in the modes of one build.
class Attempt {
 public:
  Attempt(Workshop& workshop, std::vector<const Mode*> modes,
          const std::vector<std::string>& wanted, bool slowdown)
      : workshop_(workshop), modes_(std::move(modes)), wanted_(wanted), slowdown_(slowdown) {}

  std::unique_ptr<Case> run(bool stands_in) {
    case_ = std::make_unique<Case>();
    case_->mode = *modes_.front();
    build_sides(stands_in);
    if (!(case_->candidate.build.failure ? take_failed_build() : try_modes())) return nullptr;
    for (Toolchain* side : {&case_->reference, &case_->candidate}) {
      if (stands_in) side->records = read_records(side->recipe.store);
    }
    return std::move(case_);
  }

 private:
  std::string label() const { return label_of(workshop_.benchmark().name, case_->mode.name); }

  [[noreturn]] void fail_reference(const Failure& failure) const {
    throw ReferenceFailed(fmt::format("{}: the reference {} {}{}{}", label(),
                                      case_->reference.recipe.variant.name, failure.reason,
                                      failure.log.empty() ? "" : "\n", trim(failure.log)));
  }

  void require_no_trouble(const Capture& capture) const {
    if (capture.failure && capture.failure->blameless)
      fail("{}: {} {}", label(), capture.variant, capture.failure->reason);
  }

  void build_sides(bool stands_in) {
    const std::array sides = {&case_->reference, &case_->candidate};
    parallel_for(sides.size(), workshop_.plan().request.jobs, [&](size_t i) {
      Recipe& recipe = sides[i]->recipe = workshop_.recipe_of(workshop_.plan().sides[i].variant);
      recipe.stands_in = stands_in;
      if (stands_in) recipe.store = workshop_.new_path("store");
      sides[i]->build = workshop_.build(case_->mode.build, recipe);
    });
    if (const auto& failed = case_->reference.build.failure)
      fail_reference(failed->failure.value_or(Failure()));
  }

  bool take_failed_build() {
    const Capture failed = case_->candidate.build.failure.value_or(Capture());
    require_no_trouble(failed);
    const std::string reason = failed.failure.value_or(Failure()).reason;
    if (slowdown_) fail("{}: the candidate {}; bisect that without --slowdown", label(), reason);
    const auto errors = errors_in(Workshop::log_of(case_->candidate.build));
    case_->fault = {FaultKind::kBuild,
                    errors.empty() ? reason : "did not build: " + one_line(*errors.begin()),
                    errors};
    return true;
  }

  Capture run_side(const Toolchain& side, const RunSpec& spec) {
    Capture capture = workshop_.run(side.build, spec, side.build.variant.gpu);
    require_no_trouble(capture);
    return capture;
  }

  void run_reference(const Mode& mode) {
    case_->mode = mode;
    case_->reference_run = run_side(case_->reference, mode.run);
    const fs::path& project = workshop_.plan().project.root;
    const Baselines baselines(project);
    const FileLock lock = baselines.lock_for_reading();
    const ModeBaseline baseline(baselines.load({case_->reference.recipe.variant.baselines,
                                                workshop_.benchmark().name, mode.name}),
                                project, mode, case_->reference_run);
    case_->mode.check = baseline.vouched_spec();
    case_->expected = inspect(case_->reference_run, case_->mode.check, Nan::kFails);
    if (case_->expected.failure) fail_reference(*case_->expected.failure);
    case_->rounding.reset();
    if (mode.is_compared() && case_->policy().kind == PolicyKind::kRounding)
      case_->rounding = run_under_other_rounding(workshop_, *case_);
    if (!slowdown_) limit_runs(case_->reference_run.seconds);
  }

  // Enough for a build that is only slow, as one without optimization is.
  void limit_runs(double usual_seconds) {
    double& timeout = case_->mode.run.limits.timeout;
    timeout = std::min(timeout, 10 + 30 * usual_seconds);
  }

  bool try_modes() {
    for (const Mode* mode : modes_) {
      const TreeState before(case_->reference.build.parent);
      if (mode != modes_.back()) before.wait_for_next_tick();
      run_reference(*mode);
      if (std::ranges::count(wanted_, mode->name) == 0) {
        run_side(case_->candidate, case_->mode.run);
      } else if (slowdown_ ? is_slower() : is_wrong()) {
        return true;
      }
      const bool wrote = !before.differences(TreeState(case_->reference.build.parent)).empty();
      if (wrote && mode->is_compared()) case_->earlier.push_back(case_->mode.run);
    }
    return false;
  }

  bool is_slower() {
    const Build& build = case_->candidate.build;
    const Capture first = warm_up(workshop_, *case_, build);
    const auto timing = time_against_reference(workshop_, *case_, build, first);
    if (!timing) fail("{}: a timed run failed; 'assay run' shows how", label());
    const MetricTiming* slow = &timing->headline();
    const MetricTiming* const timer = timing->find(Metric::kReported);
    if (timer && slow->estimate.change != Change::kSlower) slow = timer;
    if (slow->estimate.change != Change::kSlower) return false;

    case_->fault = {.kind = FaultKind::kSlowdown,
                    .description = fmt::format("is {:.2f}x slower{}", 1 / slow->estimate.speedup,
                                               slow == &timing->headline() ? "" : " by its timer"),
                    .speedup = slow->estimate.speedup,
                    .output_agrees = case_->mode.is_compared() && !case_->fault_in(first),
                    .metric = slow->metric};
    limit_runs(std::max(first.seconds, case_->reference_run.seconds));
    return true;
  }

  void run_candidate() {
    const auto fault = case_->fault_in(
        case_->candidate_runs.emplace_back(run_side(case_->candidate, case_->mode.run)));
    if (fault && case_->wrong_runs++ == 0) case_->fault = *fault;
  }

  // A search goes astray if it takes a lucky run for a cure, so this finds how often it is wrong.
  bool is_wrong() {
    constexpr size_t kRuns = 3;
    constexpr size_t kRunsIfUnsteady = 20;
    const auto& runs = case_->candidate_runs;
    case_->candidate_runs.clear();
    const size_t tries =
        std::max<size_t>(case_->mode.is_compared() ? kRuns : 1, case_->mode.repeat);
    while (case_->wrong_runs == 0 && runs.size() < tries) run_candidate();
    if (case_->wrong_runs == 0) {
      if (const auto hidden = why_hidden(case_->expected, case_->mode.check);
          hidden && case_->mode.is_compared())
        fail("{}: agreement would mean nothing: {}", label(), hidden->reason);
      return false;
    }
    if (const auto moved =
            case_->disagreement(case_->reference_run, run_side(case_->reference, case_->mode.run)))
      fail("{}: the reference disagrees with itself ({}); 'assay suggest' can find what varies",
           label(), *moved);
    if (case_->fault.kind == FaultKind::kHang) return true;
    while (runs.size() <
           (case_->wrong_runs == runs.size()
                ? std::max<size_t>(kRuns, std::min<size_t>(case_->mode.repeat, kRunsIfUnsteady))
                : kRunsIfUnsteady))
      run_candidate();
    return true;
  }

  Workshop& workshop_;
  std::vector<const Mode*> modes_;
  const std::vector<std::string>& wanted_;
  bool slowdown_;
  std::unique_ptr<Case> case_;
};

// The stand-in must neither cause the fault nor hide it.
std::unique_ptr<Case> with_or_without_stand_in(Workshop& workshop, Attempt& attempt) {
  const auto names_compiler = [&](const Side& side) {
    const Environment env = workshop.recipe_of(side.variant).env;
    return std::ranges::any_of(kCompilerVariables,
                               [&](const char* name) { return env.contains(name); });
  };
  std::string why = "the variants name no compiler in CC, CXX, FC, NVCC or CUDACXX";
  std::unique_ptr<Case> found;
  if (std::ranges::all_of(workshop.plan().sides, names_compiler)) {
    try {
      found = attempt.run(true);
      why = "the fault is gone when assay stands in for the compiler";
    } catch (const ReferenceFailed&) {
      why = "the reference fails when assay stands in for the compiler";
    }
    if (found && found->fault.kind != FaultKind::kBuild) return found;
  }
  std::unique_ptr<Case> plain = attempt.run(false);
  if (!plain || (found && plain->fault.kind == FaultKind::kBuild))
    return plain ? std::move(found) : nullptr;
  plain->why_no_stand_in =
      found ? "the candidate does not build when assay stands in for the compiler" : why;
  return plain;
}

}  // namespace

std::unique_ptr<Case> reproduce(Workshop& workshop, const std::vector<std::string>& wanted,
                                bool slowdown) {
  const Benchmark& benchmark = workshop.benchmark();
  const auto is_wanted = [&](const Mode* mode) {
    return std::ranges::count(wanted, mode->name) > 0;
  };
  std::map<size_t, std::vector<const Mode*>> groups;
  for (const Mode& mode : benchmark.modes) {
    const bool may_write = mode.is_compared() && !workshop.plan().skip_reason(mode, 0);
    if (may_write || is_wanted(&mode)) groups[benchmark.build_group(mode)].push_back(&mode);
  }
  for (auto& [group, modes] : groups) {
    std::stable_partition(modes.begin(), modes.end(), std::mem_fn(&Mode::is_compared));
    while (!modes.empty() && !is_wanted(modes.back())) modes.pop_back();
    if (modes.empty()) continue;
    Attempt attempt(workshop, modes, wanted, slowdown);
    if (auto found = with_or_without_stand_in(workshop, attempt)) return found;
  }
  return nullptr;
}

}  // namespace assay::bisect
