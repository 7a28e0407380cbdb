// The page's table of results.
#pragma once

#include <string>
#include <vector>

#include "model/groups.h"
#include "model/report.h"
#include "report/news.h"

namespace assay {

// The filter, and a table with a row for each mode and a column for each candidate, the most urgent
// row first. The hidden details of a row's results lie under it.
std::string html_matrix(const Report& report, const std::vector<Group>& groups, const News& news,
                        const std::vector<Past>& pasts);

}  // namespace assay
