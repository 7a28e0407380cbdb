#include "kernel/judge/stopwatch.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace assay::kernel {
namespace {

constexpr double kTickSeconds = 1e-9;

double median_seconds(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
}

double spread_of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const size_t quarter = seconds.size() / 4;
  return seconds[seconds.size() - 1 - quarter] / std::max(seconds[quarter], kTickSeconds);
}

}  // namespace

double noise_of(const CallTime& reference, const CallTime& solution, bool in_turns) {
  // No spread shows what differs for all of a side's calls: where its process lies in memory, and,
  // unless they take turns, the machine's load.
  constexpr double kLayoutSeconds = 50e-9;
  const double unseen =
      (in_turns ? 1.05 : 1.25) + kLayoutSeconds / std::min(reference.seconds, solution.seconds);
  return std::max(std::sqrt(reference.spread * solution.spread), unseen);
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

CallTime Stopwatch::time() const {
  // On a busy machine messages are often slow, but not all hundred of them.
  constexpr double kSlowestMessageSeconds = 0.02;
  if (!plausible_ || least_unexplained_ > kSlowestMessageSeconds) {
    throw CallFailure{Status::kRuntimeError, "the clock in its process does not keep time"};
  }
  const double median = median_seconds(seconds_);
  if (median > 0) return {median, spread_of(seconds_)};
  if (median_seconds(host_seconds_) > 0) {
    throw CallFailure{Status::kRuntimeError, "no work was seen on the GPU, so it cannot be timed"};
  }
  return {kTickSeconds};  // quicker than the clock ticks
}

std::optional<std::string> Stopwatch::host_time_warning() const {
  constexpr double kLaunchingSeconds = 200e-6;
  if (timed_by_host_) {
    return "it can launch work from the device, which CUPTI does not record, so the host's clock "
           "timed it, with some microseconds of overhead";
  }
  const double host = median_seconds(host_seconds_);
  const double scored = time().seconds;
  if (host < 2 * scored + kLaunchingSeconds) return std::nullopt;
  return fmt::format("a call takes {} on the host, of which only the GPU's {} are scored",
                     format_seconds(host), format_seconds(scored));
}

}  // namespace assay::kernel
