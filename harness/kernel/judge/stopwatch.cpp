#include "kernel/judge/stopwatch.h"

#include <algorithm>

#include "base/text.h"
#include "timing/speedup.h"

namespace assay::kernel {
namespace {

constexpr double kTickSeconds = 1e-9;

// The interval cannot show what differs for all of a side's calls, such as where its process and
// its tensors lie in memory, so it is widened by the factor `unseen`.
Speed speed_of(const std::vector<double>& reference, const std::vector<double>& solution,
               double unseen) {
  constexpr double kLayoutSeconds = 50e-9;
  const Estimate estimate = estimate_speedup(reference, solution, Quantity::kSeconds, 0.05, 0);
  unseen += kLayoutSeconds / std::min(estimate.reference, estimate.candidate);
  return {estimate.candidate, estimate.reference, unseen * estimate.high / estimate.speedup};
}

}  // namespace

void Stopwatch::add(const Call& call, const CallOutcome& outcome) {
  if (call.phase != Call::Phase::kTimed) return;
  const CallTimes& times = outcome.times;
  // With nothing to write, or for a view, it is right to launch nothing.
  const double seconds = may_be_idle_ && times.seconds == 0 ? times.host_seconds : times.seconds;
  laps_.push_back({seconds, times.host_seconds, call.times_the_device()});
  timed_by_host_ |= times.timed_by_host;
  plausible_ &= seconds >= 0 && seconds < 1e9 && times.host_seconds >= 0 &&
                times.host_seconds < 1e9 && times.busy_seconds > 0;
  least_unexplained_ =
      std::min(least_unexplained_, outcome.round_trip_seconds - 1.5 * times.busy_seconds);
}

void Stopwatch::require_plausible() const {
  // On a busy machine messages are often slow, but not all hundred of them.
  constexpr double kSlowestMessageSeconds = 0.02;
  if (!plausible_ || least_unexplained_ > kSlowestMessageSeconds)
    throw CallFailure{Status::kRuntimeError, "the clock in its process does not keep time"};
  // Any such call would be taken for a very quick one.
  if (std::ranges::any_of(laps_,
                          [](const Lap& lap) { return lap.seconds == 0 && lap.host_seconds > 0; }))
    throw CallFailure{Status::kRuntimeError, "no work was seen on the GPU, so it cannot be timed"};
}

std::vector<double> Stopwatch::samples(double Lap::*clock,
                                       std::optional<bool> times_the_device) const {
  std::vector<double> seconds;
  for (const Lap& lap : laps_) {
    if (lap.times_the_device == times_the_device.value_or(lap.times_the_device))
      seconds.push_back(std::max(lap.*clock, kTickSeconds));
  }
  return seconds;
}

void Stopwatch::compare_with(const Stopwatch& reference, bool on_gpu, bool in_turns,
                             Evaluation& evaluation) const {
  const auto speed_by = [&](double Lap::*clock, std::optional<bool> times_the_device,
                            double unseen) {
    return speed_of(reference.samples(clock, times_the_device), samples(clock, times_the_device),
                    unseen);
  };
  // Unless they take turns, the machine's load differs too.
  const double unseen_on_host = in_turns ? 1.05 : 1.25;
  if (!on_gpu) {
    evaluation.speed = speed_by(&Lap::seconds, std::nullopt, unseen_on_host);
    return;
  }
  evaluation.speed = speed_by(&Lap::seconds, true, 1.02);
  evaluation.host_speed = speed_by(&Lap::host_seconds, false, unseen_on_host);
  if (timed_by_host_) {
    evaluation.warnings.emplace_back(
        "it can launch work from the device, which CUPTI does not record, so the host's clock "
        "timed it, with some microseconds of overhead");
  }
}

}  // namespace assay::kernel
