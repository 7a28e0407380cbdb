// This folder makes the HTML report: one page, with its style (report.css), its script (report.js)
// and its plots inside. Start with render_html(), which lists the page's sections. matrix.h is the
// table of results, detail.h is what a result opens to, and markup.h escapes all text.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// One page that needs no network. New failures come first, and get all their evidence; among
// thousands, the less urgent get less, so that the page stays small.
std::string render_html(const Report& report, const std::vector<Timeline>& timelines);

// A plain page in the same style. `title` is text and `body` is markup.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace assay
