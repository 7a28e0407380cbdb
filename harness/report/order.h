// The orders in which a reader with one minute wants the results, as indices into the report's.
#pragma once

#include <vector>

#include "model/report.h"
#include "report/news.h"

namespace assay {

// All of them: what failed, was not judged or drifted, each with the news first; then the other
// news, and then the rest by their standing.
std::vector<size_t> by_urgency(const Report& report, const News& news);

// Those that were timed, the slowest first.
std::vector<size_t> by_speedup(const Report& report);

}  // namespace assay
