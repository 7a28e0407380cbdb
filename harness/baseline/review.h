// What `baseline review` and `baseline accept` print.
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "baseline/refresh.h"
#include "report/terminal/palette.h"

namespace assay {

// One line that says what would happen to the baseline, and why.
std::string render_refresh_line(const Refresh& refresh, const Palette& palette);

// That line, and the evidence.
std::string render_refresh(const Refresh& refresh, const Palette& palette);

// A table of the refreshes that would change a baseline or are refused. Empty for fewer than two.
std::string render_review_overview(const std::vector<Refresh>& refreshes, const Palette& palette);

// That table, and the evidence, grouped by what changed alike.
std::string render_review(const std::vector<Refresh>& refreshes, const Palette& palette);

Json review_groups_json(const std::vector<Refresh>& refreshes);

std::string render_review_markdown(const std::vector<Refresh>& refreshes);

}  // namespace assay
