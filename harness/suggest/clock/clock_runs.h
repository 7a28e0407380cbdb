// Runs the reference under the fake clocks. It is no error if a program fails or hangs under
// one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/reference_runs.h"
#include "suggest/clock/clocks.h"

namespace assay {

struct ClockRuns {
  ByClock<Capture> captures;
  std::optional<Capture> other_host;
  ProcessIds process_ids;
  std::vector<std::string> notes;  // sentences about the runs that failed
};

// Runs the mode under each clock and under the other host name. If it fails under the base clock,
// there are no captures at all. `entry` must have had a real run.
ClockRuns run_under_clocks(ReferenceRuns& reference, const Expectation& entry);

// Runs the mode under these clocks, and returns the runs that did not fail.
std::vector<Capture> run_under(ReferenceRuns& reference, const Expectation& entry,
                               std::span<const ClockId> clocks);

}  // namespace assay
