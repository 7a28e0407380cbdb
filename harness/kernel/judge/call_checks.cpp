#include "kernel/judge/call_checks.h"

#include <algorithm>

#include "base/text.h"
#include "kernel/judge/elements.h"
#include "kernel/scores/score.h"

namespace assay::kernel {

std::optional<std::string> find_wrong_element(const Job& job, const Call& call,
                                              const std::vector<std::string>& expected,
                                              const CallOutcome& outcome,
                                              std::vector<Correctness>& figures) {
  std::optional<std::string> description;
  for (size_t i = 0; i < expected.size(); ++i) {
    const Tensor& tensor = job.workload.outputs[i];
    const ElementComparison comparison =
        compare_elements(tensor.dtype, expected[i], outcome.outputs[i], job.tolerance);
    accumulate(figures[i], comparison.figures);
    if (description || !comparison.first_failing) continue;
    const uint64_t at = *comparison.first_failing * size_of(tensor.dtype);
    const char* const actual = outcome.outputs[i].data() + at;
    description = fmt::format(
        "{} {}, expected {}; {} of {} compared {}",
        tensor.element_name(call.compared[i].first + *comparison.first_failing),
        is_poison(tensor.dtype, actual, outcome.poisons[i])
            ? "was left unwritten"
            : "is " + element_text(tensor.dtype, actual),
        element_text(tensor.dtype, expected[i].data() + at), comparison.figures.failing,
        comparison.figures.compared,
        is_float(tensor.dtype)
            ? fmt::format("are beyond abs {}, rel {}", job.tolerance.abs, job.tolerance.rel)
            : "differ");
  }
  return description;
}

void Stopwatch::add(const Call& call, const CallOutcome& outcome) {
  if (call.phase != Call::Phase::kTimed) return;
  const CallTimes& times = outcome.times;
  // With nothing to write, it is right to launch nothing.
  seconds_.push_back(no_work_ ? times.host_seconds : times.seconds);
  host_seconds_.push_back(times.host_seconds);
  timed_by_host_ |= times.timed_by_host;
  plausible_ &= seconds_.back() >= 0 && seconds_.back() < 1e9 && times.host_seconds >= 0 &&
                times.busy_seconds > 0;
  least_unexplained_ =
      std::min(least_unexplained_, outcome.round_trip_seconds - 1.5 * times.busy_seconds);
}

double Stopwatch::seconds() const {
  // On a busy machine messages are often slow, but not all hundred of them.
  constexpr double kSlowestMessageSeconds = 0.02;
  if (!plausible_ || least_unexplained_ > kSlowestMessageSeconds) {
    throw CallFailure{Status::kRuntimeError, "the clock in its process does not keep time"};
  }
  const double median = median_seconds(seconds_);
  if (median > 0) return median;
  if (median_seconds(host_seconds_) > 0) {
    throw CallFailure{Status::kRuntimeError, "no work was seen on the GPU, so it cannot be timed"};
  }
  return 1e-9;  // quicker than the clock ticks
}

std::optional<std::string> Stopwatch::host_time_warning() const {
  constexpr double kLaunchingSeconds = 200e-6;
  if (timed_by_host_) {
    return "it can launch work from the device, which CUPTI does not record, so the host's clock "
           "timed it, with some microseconds of overhead";
  }
  const double host = median_seconds(host_seconds_);
  if (host < 2 * seconds() + kLaunchingSeconds) return std::nullopt;
  return fmt::format("a call takes {} on the host, of which only the GPU's {} are scored",
                     format_seconds(host), format_seconds(seconds()));
}

}  // namespace assay::kernel
