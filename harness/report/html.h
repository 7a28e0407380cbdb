#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// One page that needs no network. The more results there are, the less detail each one gets, so
// that thousands of failures still open at once.
std::string render_html(const Report& report, const std::vector<Timeline>& timelines);

}  // namespace assay
