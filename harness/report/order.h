// The orders in which a reader with one minute wants the results, as indices into the report's.
#pragma once

#include <vector>

#include "model/report.h"
#include "report/news.h"

namespace assay {

// All results. Those that failed come first, then the unjudged and the drifted, each with the news
// first. The other news follow, and then the rest by their grade.
std::vector<size_t> by_urgency(const Report& report, const News& news);

// The results that were timed, the slowest first.
std::vector<size_t> by_speedup(const Report& report);

}  // namespace assay
