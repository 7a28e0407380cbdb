// Runs the reference under the made-up clocks. A program that cannot bear one is no error.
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
  std::vector<std::string> notes;  // on the runs that failed
};

// Under all clocks, or under none if the base clock fails. `entry` must have had a real run.
ClockRuns run_under_clocks(ReferenceRuns& reference, const Expectation& entry);

// Those of the runs that did not fail.
std::vector<Capture> run_under(ReferenceRuns& reference, const Expectation& entry,
                               std::span<const ClockPlace> clocks);

}  // namespace assay
