#include "kernel/judge/workload_bounds.h"

#include "base/error.h"
#include "kernel/judge/measuring.h"
#include "kernel/judge/tolerance.h"

namespace assay::kernel {
namespace {

// How far from its float64 run the reference may be, for a hard trial to count.
constexpr double kMostHardTrialError = 0.01;

// Whether the run in float64 is so far from the usual one that it must compute something else. A
// bound that was measured on it would pass anything.
bool is_another_function(const Answer& answer, const ErrorFloors& floors) {
  return floors.own.rms() > 0.1 || answer.exact->share_unsettled() > 0.25;
}

// Throws an Error if the reference left an element unwritten.
ElementSummary summarize_written(const Tensor& tensor, const Answer& answer) {
  const ElementSummary values = summarize_elements(tensor.dtype, answer.bytes);
  if (values.first_unwritten)
    fail("the reference leaves {} unwritten", tensor.element_name(*values.first_unwritten));
  return values;
}

}  // namespace

WorkloadBounds::WorkloadBounds(const Job& job, const Workload& workload,
                               std::span<CallAnswers> trials)
    : job_(job), workload_(workload), results_(workload.results()), usual_(results_.size()) {
  for (size_t i = 0; i < results_.size(); ++i) {
    const Tensor& tensor = results_[i];
    Usual& usual = usual_[i];
    std::vector<std::string_view> bytes;
    for (const CallAnswers& trial : trials) {
      usual.values.add(summarize_written(tensor, trial.results[i]));
      bytes.push_back(trial.results[i].bytes);
    }
    if (tensor.elements() > 0 && usual.values.finite == 0 && !job.is_quick) {
      fail(
          "the reference gives nothing but NaN or infinities for '{}', so nothing would be "
          "compared",
          tensor.name);
    }
    usual.bound =
        job.is_measured
            ? unmeasured_bound(tensor.dtype, typical_size(tensor.dtype, usual.values, bytes))
            : Bound{.abs = job.tolerance.abs,
                    .rel = job.tolerance.rel,
                    .matched = job.tolerance.matched};
    for (CallAnswers& trial : trials) trial.results[i].bound = usual.bound;
  }
}

void WorkloadBounds::measure(std::span<const Call> calls, std::span<CallAnswers> trials,
                             Runner& reference) {
  if (!job_.is_measured) return;
  const auto is_measured = [&](const Tensor& tensor) {
    return can_be_measured(workload_, tensor.dtype);
  };
  if (std::ranges::any_of(results_,
                          [&](auto& one) { return is_float(one.dtype) && !is_measured(one); }))
    why_unmeasured_ = "nothing is more exact than float64";
  if (std::ranges::none_of(results_, is_measured)) return;
  if (!job_.reference.is_python) {
    why_unmeasured_ = "the reference is compiled";
    return;
  }
  if (job_.is_quick) {
    has_float64_ = true;
    for (size_t i = 0; i < results_.size(); ++i) {
      const Dtype dtype = results_[i].dtype;
      if (!is_float(dtype) || !is_measured(results_[i])) continue;
      usual_[i].floors = rounding_floors(dtype);
      usual_[i].bound =
          measured_bound(workload_, dtype, usual_[i].bound.typical, *usual_[i].floors, 1);
    }
    return fit(calls[0], trials[0]);
  }
  try {
    measure_trials(calls, trials, reference);
  } catch (const CallFailure& failure) {
    reference.finish();
    why_unmeasured_ = "in float64 the reference " + failure.reason;
    for (CallAnswers& trial : trials) trial.forget_exact();
  }
}

void WorkloadBounds::measure_trials(std::span<const Call> calls, std::span<CallAnswers> trials,
                                    Runner& reference) {
  const std::span<CallAnswers> measured =
      trials.first(is_large(workload_.result_bytes()) ? 1 : trials.size());
  std::vector<ErrorFloors> pooled(results_.size());
  for (size_t trial = 0; trial < measured.size(); ++trial) {
    measure_in_float64(workload_, calls[trial], reference, measured[trial]);
    for (size_t i = 0; i < results_.size(); ++i) {
      Answer& answer = measured[trial].results[i];
      if (!answer.exact) continue;
      const ErrorFloors floors = answer.exact->settle(answer.bound.typical);
      if (is_float(results_[i].dtype) && is_another_function(answer, floors))
        throw CallFailure{Status::kRuntimeError, "gives quite another '" + results_[i].name + "'"};
      pooled[i].add(floors);
    }
  }
  const bool needs_fan_in = std::ranges::any_of(
      results_, [](const Tensor& tensor) { return real_type_of(tensor.dtype) == Dtype::kFloat32; });
  const std::vector<double> fan_ins =
      needs_fan_in ? measure_fan_in(workload_, calls[0], reference, measured[0])
                   : std::vector(results_.size(), 1.0);
  has_float64_ = true;
  for (size_t i = 0; i < results_.size(); ++i) {
    if (!measured[0].results[i].exact) continue;
    Usual& usual = usual_[i];
    usual.floors = pooled[i];
    usual.fan_in = fan_ins[i];
    usual.bound =
        measured_bound(workload_, results_[i].dtype, usual.bound.typical, pooled[i], usual.fan_in);
  }
  for (size_t trial = 0; trial < trials.size(); ++trial) fit(calls[trial], trials[trial]);
}

void WorkloadBounds::fit(const Call& call, CallAnswers& answers) const {
  for (size_t i = 0; i < results_.size(); ++i) {
    answers.results[i].bound = usual_[i].bound;
    answers.results[i].floors = usual_[i].floors.value_or(ErrorFloors());
    if (!call.has_usual_inputs()) fit_changed(call, i, answers);
  }
}

// In a scaled or hard trial, the bound follows the size of that trial's own result.
void WorkloadBounds::fit_changed(const Call& call, size_t result, CallAnswers& answers) const {
  const Dtype dtype = results_[result].dtype;
  const Usual& usual = usual_[result];
  Answer& answer = answers.results[result];
  const bool is_hard = call.phase == Call::Phase::kHard;
  const ElementSummary values =
      is_hard ? summarize_elements(dtype, answer.bytes.substr(0, kept_bytes(workload_)))
              : summarize_written(results_[result], answer);
  if (!job_.is_measured) {
    if (usual.values.largest > 0) answer.bound.abs *= values.largest / usual.values.largest;
    return;
  }
  if (!is_float(dtype)) return;
  const double typical = typical_size(dtype, values, {answer.bytes});
  answer.floors = rounding_floors(dtype);
  answer.bound = usual.floors
                     ? measured_bound(workload_, dtype, typical, answer.floors, usual.fan_in)
                     : unmeasured_bound(dtype, typical);
  if (!is_hard) return;
  answer.only_warns_within = hidden_error(dtype, usual.bound.typical);
  // A hard trial is left out if it has over a quarter more values that are not finite than a usual
  // trial has. A mask gives about as many on any inputs.
  answers.is_left_out |= values.first_unwritten ||
                         4 * job_.usual_trials() * values.non_finite > 5 * usual.values.non_finite;
}

void WorkloadBounds::measure_call(const Call& call, Runner& reference, CallAnswers& answers) const {
  const auto has_exact = [](const Answer& answer) { return answer.exact.has_value(); };
  if (!job_.is_measured || std::ranges::any_of(answers.results, has_exact)) return;
  const bool is_hard = call.phase == Call::Phase::kHard;
  const auto succeeds = [&](const auto& measure) {
    try {
      measure(workload_, call, reference, answers);
      return true;
    } catch (const CallFailure&) {
      reference.finish();
      answers.forget_exact();
      return false;
    }
  };
  const bool in_float64 = has_float64_ && succeeds(measure_in_float64);
  // The quick path only supposed that there is a run in float64.
  if (job_.is_quick && has_float64_ && !in_float64) {
    for (size_t i = 0; i < results_.size(); ++i) {
      Bound& bound = answers.results[i].bound;
      bound = unmeasured_bound(results_[i].dtype, bound.typical);
    }
  }
  if (!in_float64 && !(is_hard && succeeds(measure_by_last_bits))) return;
  for (size_t i = 0; i < results_.size(); ++i) {
    Answer& answer = answers.results[i];
    const Dtype dtype = results_[i].dtype;
    // An operator such as `eq` is tested on ties on purpose.
    if (job_.is_quick && !is_float(dtype)) answer.exact.reset();
    if (!answer.exact) continue;
    const ErrorFloors floors = answer.exact->settle(answer.bound.typical);
    if (!is_float(dtype)) continue;
    if (is_another_function(answer, floors)) {
      answer.exact.reset();
      answers.is_left_out |= is_hard;
      continue;
    }
    answers.is_left_out |=
        is_hard && (in_float64 ? floors.own : floors.moved).rms() > kMostHardTrialError;
    const Bound own =
        measured_bound(workload_, dtype, answer.bound.typical, floors, usual_[i].fan_in);
    if (in_float64 && floors.rms() > answer.floors.rms()) answer.floors = floors;
    answer.bound.rel = std::max(answer.bound.rel, own.rel);
    answer.bound.uncertainty_multiple = own.uncertainty_multiple;
    if (in_float64) answer.bound.rms = std::max(answer.bound.rms, own.rms);
  }
}

}  // namespace assay::kernel
