// The runs before a report, and the one among them that it is compared with.
#pragma once

#include <span>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// One result in the runs before a report, oldest first. It points into the timeline that it was
// taken from.
using Past = std::span<const PastResult>;

// The timeline's runs before the report, or all of them if the report is not among them. Empty for
// a timeline of another reference.
Past past_in(const Timeline& timeline, const Report& report);

// The past of each of the report's results, in their order.
std::vector<Past> pasts_of(const Report& report, const std::vector<Timeline>& timelines);

// Picks the latest of the runs that share the most results with the report. So a nightly run is
// compared with last night's, whatever was tried during the day. Returns null if there is no
// earlier run.
const PastResult* run_to_compare_with(const Report& report, const std::vector<Past>& pasts);

// Leaves out the runs that came after `last`.
Past past_up_to(Past past, const PastResult& last);

}  // namespace assay
