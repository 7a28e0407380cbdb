// The runs before a report, and the one among them that it is compared with.
#pragma once

#include <span>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// Oldest first. It points into the timelines that it was taken from.
using Past = std::span<const PastResult>;

// Empty for a timeline of another reference. A report that is not in a timeline has all of it as
// its past.
Past past_in(const Timeline& timeline, const Report& report);

// For each of the report's results.
std::vector<Past> pasts_of(const Report& report, const std::vector<Timeline>& timelines);

// Of the runs that have the most of the report's results, the latest: a nightly run is compared
// with last night's, whatever was tried during the day. Null if there is none.
const PastResult* run_to_compare_with(const Report& report, const std::vector<Past>& pasts);

// Without the runs that came after `last`.
Past past_up_to(Past past, const PastResult& last);

}  // namespace assay
