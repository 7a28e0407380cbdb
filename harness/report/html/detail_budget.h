// Shares the page's room among the results, so that the urgent keep their detail in a run of any
// size.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "report/news.h"

namespace assay {

// The detail of each of the report's results, in about `room` bytes in all. A result that has not
// failed and whose speed never fell gets its full detail only once all urgent results have theirs.
// Among those, timed results come first.
std::vector<std::string> html_details(const Report& report, const News& news,
                                      const std::vector<Past>& pasts, size_t room);

}  // namespace assay
