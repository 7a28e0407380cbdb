// This folder makes the Markdown summary of a run. markup.h escapes text, and section.h keeps each
// part within its size; the baseline commands use both too.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// Under 60 KB whatever the run, to fit in a pull request's comment. It says what it left out.
std::string render_markdown(const Report& report, const std::vector<Timeline>& timelines);

}  // namespace assay
