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
class Attempt {
 public:
  Attempt(ProbeBuilder& builder, std::vector<const Mode*> modes, bool slowdown)
      : builder_(builder), modes_(std::move(modes)), slowdown_(slowdown) {}

  std::unique_ptr<Case> run(bool stands_in) {
    case_ = std::make_unique<Case>();
    case_->expected.mode = std::make_shared<Mode>(*modes_.front());
    build_sides(stands_in);
    if (!(case_->candidate.made().failure ? take_failed_build() : try_modes())) return nullptr;
    for (Toolchain* side : {&case_->reference, &case_->candidate}) {
      if (stands_in) side->records = read_records(side->recipe.store);
    }
    return std::move(case_);
  }

  bool times_builds() const {
    return slowdown_ && std::ranges::any_of(modes_, [](const Mode* mode) {
             return mode->timing.of == Timed::kBuild;
           });
  }

 private:
  std::string label() const { return label_of(builder_.benchmark().name, case_->mode().name); }

  void require_no_trouble(const Capture& capture) const {
    if (capture.failure && capture.failure->blameless)
      fail("{}: {} {}", label(), capture.variant, capture.failure->reason);
  }

  void build_sides(bool stands_in) {
    const std::array sides = {&case_->reference, &case_->candidate};
    parallel_for(sides.size(), builder_.plan().request.jobs, [&](size_t i) {
      Recipe& recipe = sides[i]->recipe = builder_.recipe_of(builder_.plan().sides[i]);
      sides[i]->build_environment = builder_.build_environment(recipe, case_->mode());
      recipe.stands_in = stands_in;
      if (stands_in) recipe.store = builder_.new_path("store");
      sides[i]->build = builder_.build(case_->mode(), recipe, BuildUse::kRepeatedly);
    });
    if (const auto& failed = case_->reference.made().failure)
      throw ReferenceFailed(builder_.bench(), case_->mode(), failed->failure.value_or(Failure()));
  }

  bool take_failed_build() {
    const Capture failed = case_->candidate.made().failure.value_or(Capture());
    require_no_trouble(failed);
    const std::string reason = failed.failure.value_or(Failure()).reason;
    if (slowdown_) fail("{}: the candidate {}; bisect that without --slowdown", label(), reason);
    const auto errors = errors_in(ProbeBuilder::log_of(case_->candidate.made()));
    case_->fault = {FaultKind::kBuild,
                    errors.empty() ? reason : "did not build: " + one_line(*errors.begin()),
                    errors};
    return true;
  }

  Capture run_side(const Toolchain& side, const Mode& mode) {
    Capture capture =
        builder_.bench().run(side.build, mode, {.is_impatient = &side == &case_->candidate});
    require_no_trouble(capture);
    return capture;
  }

  void run_reference(const Mode& mode) {
    Expectation& expected = case_->expected;
    expected = expectation_from(builder_.bench(), mode, run_side(case_->reference, mode));
    if (mode.is_compared() && case_->policy().kind == PolicyKind::kRounding)
      expected.rounding =
          measure_rounding(builder_.bench(), case_->reference.build, mode, case_->reference_run());
    if (!slowdown_) limit_runs(case_->reference_run().seconds);
  }

  void limit_runs(double usual_seconds) {
    double& timeout = case_->expected.mode->run.limits.timeout;
    timeout = std::min(timeout, patience_for(usual_seconds));
  }

  bool try_modes() {
    return std::ranges::any_of(modes_, [&](const Mode* mode) {
      run_reference(*mode);
      return slowdown_ ? is_slower() : is_wrong();
    });
  }

  bool is_slower() {
    const BuildRef& build = case_->candidate.build;
    const Capture first = warm_up(builder_.bench(), *case_, build);
    const auto timing = time_against_reference(builder_.bench(), *case_, build, first);
    if (!timing) fail("{}: a timed run failed; 'assay run' shows how", label());
    const std::vector<GatedMetric> gated = gated_metrics(*timing);
    const auto found = std::ranges::find(gated, Change::kSlower, [](const GatedMetric& metric) {
      return metric.timing->estimate.change;
    });
    if (found == gated.end()) return false;
    const auto [slow, by] = *found;

    case_->fault = {
        .kind = FaultKind::kSlowdown,
        .description = fmt::format(
            "{} {:.2f}x {}{}", word_for_worse(slow->estimate.quantity) == "slower" ? "is" : "needs",
            1 / slow->estimate.speedup, word_for_worse(slow->estimate.quantity), by),
        .speedup = slow->estimate.speedup,
        .output_agrees = case_->mode().is_compared() && !case_->fault_in(first),
        .metric = slow->metric};
    limit_runs(std::max(first.seconds, case_->reference_run().seconds));
    return true;
  }

  void run_candidate() {
    const auto fault = case_->fault_in(
        case_->candidate_runs.emplace_back(run_side(case_->candidate, case_->mode())));
    if (case_->candidate_runs.size() == 1) case_->ran_at = std::chrono::steady_clock::now();
    if (fault && case_->wrong_runs++ == 0) case_->fault = *fault;
  }

  // In a second build and a second later, since the first may hold a time stamp.
  void require_steady_reference() {
    Bench& bench = builder_.bench();
    bench.lab().wait_until(case_->ran_at + kRerunDelay);
    Recipe recipe = case_->reference.recipe;
    recipe.store.clear();
    const BuildRef build = builder_.build(case_->mode(), recipe, BuildUse::kOnce);
    const Capture again = bench.run(build, case_->mode());
    require_no_trouble(again);
    if (const auto moved = case_->disagreement(case_->reference_run(), again))
      fail(
          "{}: the reference disagrees with itself when it is built and run again ({}); 'assay "
          "suggest' can find what varies",
          label(), *moved);
  }

  // A search goes astray if it takes a lucky run for a cure, so this finds how often it is wrong.
  bool is_wrong() {
    constexpr size_t kRuns = 3;
    constexpr size_t kRunsIfUnsteady = 20;
    const auto& runs = case_->candidate_runs;
    case_->candidate_runs.clear();
    const size_t tries =
        std::max<size_t>(case_->mode().is_compared() ? kRuns : 1, case_->mode().repeat);
    while (case_->wrong_runs == 0 && runs.size() < tries) run_candidate();
    if (case_->wrong_runs == 0) {
      if (const auto hidden = why_hidden(case_->expected.first, case_->mode().check);
          hidden && case_->mode().is_compared())
        fail("{}: agreement would mean nothing: {}", label(), hidden->reason);
      return false;
    }
    require_steady_reference();
    // Each run of a hang takes long, so one more has to do.
    if (case_->fault.kind == FaultKind::kHang) {
      if (runs.size() == 1) run_candidate();
      if (case_->wrong_runs == runs.size()) return true;
    }
    while (runs.size() <
           (case_->wrong_runs == runs.size()
                ? std::max<size_t>(kRuns, std::min<size_t>(case_->mode().repeat, kRunsIfUnsteady))
                : kRunsIfUnsteady))
      run_candidate();
    return true;
  }

  ProbeBuilder& builder_;
  std::vector<const Mode*> modes_;
  bool slowdown_;
  std::unique_ptr<Case> case_;
};

// The stand-in must neither cause the fault nor hide it.
std::unique_ptr<Case> with_or_without_stand_in(ProbeBuilder& builder, Attempt& attempt) {
  const auto names_compiler = [&](const Side& side) {
    const Environment env = builder.recipe_of(side).env;
    return std::ranges::any_of(kCompilerVariables,
                               [&](const char* name) { return env.contains(name); });
  };
  std::string why = "the variants name no compiler in CC, CXX, FC, NVCC or CUDACXX";
  std::unique_ptr<Case> found;
  if (attempt.times_builds()) {
    why = "it is the whole build that is timed";
  } else if (std::ranges::all_of(builder.plan().sides, names_compiler)) {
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

std::unique_ptr<Case> find_fault(ProbeBuilder& builder, const std::vector<std::string>& wanted,
                                 bool slowdown) {
  const Benchmark& benchmark = builder.benchmark();
  std::map<size_t, std::vector<const Mode*>> groups;
  for (const std::string& name : wanted) {
    const Mode* const mode = benchmark.find_mode(name);
    groups[benchmark.build_group(*mode)].push_back(mode);
  }
  for (auto& [group, modes] : groups) {
    std::stable_partition(modes.begin(), modes.end(), std::mem_fn(&Mode::is_compared));
    Attempt attempt(builder, modes, slowdown);
    if (auto found = with_or_without_stand_in(builder, attempt)) return found;
  }
  return nullptr;
}

}  // namespace assay::bisect
