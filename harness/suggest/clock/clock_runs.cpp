#include "suggest/clock/clock_runs.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

// A program that waits for the clock may never end.
Capture run_under_clock(ReferenceRuns& reference, const Expectation& entry,
                        const SteadyClock& clock) {
  const Preload preload = {
      "libassay_clock.so",
      {{"ASSAY_CLOCK", fmt::format("{} {} {}", clock.start, clock.tick, clock.rhythm)}}};
  const double longest = std::ranges::max(entry.runs, {}, &Capture::seconds).seconds;
  return reference.run_with(entry, preload, std::ceil(3 + 5 * longest));
}

}  // namespace

ClockRuns run_under_clocks(ReferenceRuns& reference, const Expectation& entry) {
  ClockRuns runs;
  for (size_t place = 0; place < kClocks.size(); ++place) {
    Capture capture = run_under_clock(reference, entry, kClocks[place]);
    if (!capture.failure) {
      runs.captures[place] = std::move(capture);
    } else if (place <= kBaseAgain) {
      return {.notes = {fmt::format(
                  "Under a steady clock the program {}, so only real runs and labels were used.",
                  capture.failure->reason)}};
    } else if (runs.notes.empty()) {
      runs.notes.push_back(
          fmt::format("Under one of the steady clocks the program {}, so that run was left out.",
                      capture.failure->reason));
    }
  }
  return runs;
}

std::vector<Capture> run_under(ReferenceRuns& reference, const Expectation& entry,
                               std::span<const ClockPlace> clocks) {
  std::vector<Capture> captures;
  for (const ClockPlace place : clocks) {
    Capture capture = run_under_clock(reference, entry, kClocks[place]);
    if (!capture.failure) captures.push_back(std::move(capture));
  }
  return captures;
}

}  // namespace assay
