#pragma once

#include <string>
#include <vector>

#include "model/groups.h"
#include "model/report.h"
#include "report/news.h"

namespace assay {

// The filter, and the benchmarks by the candidates, the most urgent first. Under each row lies what
// its results open to.
std::string html_matrix(const Report& report, const std::vector<Group>& groups, const News& news,
                        const std::vector<Past>& pasts);

}  // namespace assay
