#include "bisect/probe/find_fault.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "bisect/probe/slowdown.h"
#include "timing/slowdown_gate.h"

namespace assay::bisect {
namespace {

// Looks for the fault in the modes of one build.
class FaultFinder {
 public:
  FaultFinder(ProbeBuilder& builder, std::vector<const Mode*> modes, bool slowdown)
      : builder_(builder), modes_(std::move(modes)), slowdown_(slowdown) {}

  std::unique_ptr<ReproducedFault> run(bool uses_wrapper) {
    found_ = std::make_unique<ReproducedFault>();
    found_->expected.mode = std::make_shared<Mode>(*modes_.front());
    build_sides(uses_wrapper);
    if (!(found_->candidate.made().failure ? take_failed_build() : try_modes())) return nullptr;
    for (BuiltSide* side : {&found_->reference, &found_->candidate}) {
      if (uses_wrapper) side->records = read_records(side->recipe.store);
    }
    return std::move(found_);
  }

  bool times_builds() const {
    return slowdown_ && std::ranges::any_of(modes_, [](const Mode* mode) {
             return mode->timing.of == Timed::kBuild;
           });
  }

 private:
  std::string label() const { return label_of(builder_.benchmark().name, found_->mode().name); }

  void require_no_trouble(const Capture& capture) const {
    if (capture.failure && capture.failure->blameless)
      fail("{}: {} {}", label(), capture.variant, capture.failure->reason);
  }

  void build_sides(bool uses_wrapper) {
    const std::array sides = {&found_->reference, &found_->candidate};
    parallel_for(sides.size(), builder_.plan().request.jobs, [&](size_t i) {
      Recipe& recipe = sides[i]->recipe = builder_.recipe_of(builder_.plan().sides[i]);
      sides[i]->build_environment = builder_.build_environment(recipe, found_->mode());
      recipe.uses_wrapper = uses_wrapper;
      if (uses_wrapper) recipe.store = builder_.new_path("store");
      sides[i]->build = builder_.build(found_->mode(), recipe, BuildUse::kRepeatedly);
    });
    if (const auto& failed = found_->reference.made().failure)
      throw ReferenceFailed(builder_.bench(), found_->mode(), failed->failure.value_or(Failure()));
  }

  bool take_failed_build() {
    const Capture failed = found_->candidate.made().failure.value_or(Capture());
    require_no_trouble(failed);
    const std::string reason = failed.failure.value_or(Failure()).reason;
    if (slowdown_) fail("{}: the candidate {}; bisect that without --slowdown", label(), reason);
    const auto errors = errors_in(ProbeBuilder::log_of(found_->candidate.made()));
    found_->fault = {FaultKind::kBuild,
                     errors.empty() ? reason : "did not build: " + one_line(*errors.begin()),
                     errors};
    return true;
  }

  Capture run_side(const BuiltSide& side, const Mode& mode) {
    Capture capture = builder_.bench().run(side.build, mode,
                                           {.limits_earlier_modes = &side == &found_->candidate});
    require_no_trouble(capture);
    return capture;
  }

  void run_reference(const Mode& mode) {
    Expectation& expected = found_->expected;
    expected = expectation_from(builder_.bench(), mode, run_side(found_->reference, mode));
    if (mode.is_compared() && found_->policy().kind == PolicyKind::kRounding)
      expected.rounding = measure_rounding(builder_.bench(), found_->reference.build, mode,
                                           found_->reference_run());
    if (!slowdown_) limit_runs(found_->reference_run().seconds);
  }

  void limit_runs(double usual_seconds) {
    double& timeout = found_->expected.mode->run.limits.timeout;
    timeout = std::min(timeout, generous_timeout(usual_seconds));
  }

  bool try_modes() {
    return std::ranges::any_of(modes_, [&](const Mode* mode) {
      run_reference(*mode);
      return slowdown_ ? is_slower() : is_wrong();
    });
  }

  bool is_slower() {
    const BuildRef& build = found_->candidate.build;
    const Capture first = warm_up(builder_.bench(), *found_, build);
    const auto timing = time_against_reference(builder_.bench(), *found_, build, first);
    if (!timing) fail("{}: a timed run failed; 'assay run' shows how", label());
    const std::vector<GatedMetric> gated = gated_metrics(*timing);
    const auto found = std::ranges::find(gated, Change::kSlower, [](const GatedMetric& metric) {
      return metric.timing->estimate.change;
    });
    if (found == gated.end()) return false;
    const auto [slow, by] = *found;
    const Quantity quantity = slow->estimate.quantity;
    found_->fault = {
        .kind = FaultKind::kSlowdown,
        .description = fmt::format("{} {:.2f}x {}{}", is_amount(quantity) ? "needs" : "is",
                                   1 / slow->estimate.speedup, word_for_worse(quantity), by),
        .speedup = slow->estimate.speedup,
        .output_agrees = found_->mode().is_compared() && !found_->fault_in(first),
        .metric = slow->metric};
    limit_runs(std::max(first.seconds, found_->reference_run().seconds));
    return true;
  }

  void run_candidate() {
    const auto fault = found_->fault_in(
        found_->candidate_runs.emplace_back(run_side(found_->candidate, found_->mode())));
    if (found_->candidate_runs.size() == 1) found_->ran_at = std::chrono::steady_clock::now();
    if (fault && found_->wrong_runs++ == 0) found_->fault = *fault;
  }

  // Builds and runs the reference again, at least a second later, since a time stamp in its program
  // or output would look like a fault.
  void require_steady_reference() {
    Bench& bench = builder_.bench();
    bench.lab().wait_until(found_->ran_at + kRerunDelay);
    Recipe recipe = found_->reference.recipe;
    recipe.store.clear();
    const BuildRef build = builder_.build(found_->mode(), recipe, BuildUse::kOnce);
    const Capture again = bench.run(build, found_->mode());
    require_no_trouble(again);
    if (const auto moved = found_->disagreement(found_->reference_run(), again))
      fail(
          "{}: the reference disagrees with itself when it is built and run again ({}); 'assay "
          "suggest' can find what varies",
          label(), *moved);
  }

  // Runs the candidate until it goes wrong, and then on to learn how often it does. A search goes
  // astray if it takes a lucky run for a cure.
  bool is_wrong() {
    constexpr size_t kRuns = 3;
    constexpr size_t kRunsIfUnsteady = 20;
    const auto& runs = found_->candidate_runs;
    found_->candidate_runs.clear();
    const size_t tries =
        std::max<size_t>(found_->mode().is_compared() ? kRuns : 1, found_->mode().repeat);
    while (found_->wrong_runs == 0 && runs.size() < tries) run_candidate();
    if (found_->wrong_runs == 0) {
      if (const auto hidden = why_hidden(found_->expected.first, found_->mode().check);
          hidden && found_->mode().is_compared())
        fail("{}: agreement would mean nothing: {}", label(), hidden->reason);
      return false;
    }
    require_steady_reference();
    // Each run of a hang takes long, so one more has to do.
    if (found_->fault.kind == FaultKind::kHang) {
      if (runs.size() == 1) run_candidate();
      if (found_->wrong_runs == runs.size()) return true;
    }
    const size_t runs_if_steady = std::clamp<size_t>(found_->mode().repeat, kRuns, kRunsIfUnsteady);
    while (runs.size() < (found_->wrong_runs == runs.size() ? runs_if_steady : kRunsIfUnsteady))
      run_candidate();
    return true;
  }

  ProbeBuilder& builder_;
  std::vector<const Mode*> modes_;
  bool slowdown_;
  std::unique_ptr<ReproducedFault> found_;
};

// Looks for the fault with the compiler wrapper first, and without it if the wrapper may have
// caused or hidden the fault.
std::unique_ptr<ReproducedFault> with_or_without_wrapper(ProbeBuilder& builder,
                                                         FaultFinder& finder) {
  const auto names_compiler = [&](const Side& side) {
    const Environment env = builder.recipe_of(side).env;
    return std::ranges::any_of(kCompilerVariables,
                               [&](const char* name) { return env.contains(name); });
  };
  std::string why = "the variants name no compiler in CC, CXX, FC, NVCC or CUDACXX";
  std::unique_ptr<ReproducedFault> found;
  if (finder.times_builds()) {
    why = "it is the whole build that is timed";
  } else if (std::ranges::all_of(builder.plan().sides, names_compiler)) {
    try {
      found = finder.run(true);
      why = "the fault is gone with assay's compiler wrapper";
    } catch (const ReferenceFailed&) {
      why = "the reference fails with assay's compiler wrapper";
    }
    if (found && found->fault.kind != FaultKind::kBuild) return found;
  }
  std::unique_ptr<ReproducedFault> plain = finder.run(false);
  if (!plain) return nullptr;
  // The build fails either way, so the wrapper is not the reason.
  if (found && plain->fault.kind == FaultKind::kBuild) return found;
  plain->why_no_wrapper =
      found ? "the candidate does not build with assay's compiler wrapper" : why;
  return plain;
}

}  // namespace

std::unique_ptr<ReproducedFault> find_fault(ProbeBuilder& builder,
                                            const std::vector<std::string>& wanted, bool slowdown) {
  const Benchmark& benchmark = builder.benchmark();
  std::map<size_t, std::vector<const Mode*>> groups;
  for (const std::string& name : wanted) {
    const Mode* const mode = benchmark.find_mode(name);
    groups[benchmark.build_group(*mode)].push_back(mode);
  }
  for (auto& [group, modes] : groups) {
    std::stable_partition(modes.begin(), modes.end(), std::mem_fn(&Mode::is_compared));
    FaultFinder finder(builder, modes, slowdown);
    if (auto found = with_or_without_wrapper(builder, finder)) return found;
  }
  return nullptr;
}

}  // namespace assay::bisect
