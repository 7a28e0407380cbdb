// Baseline refreshes, for a reviewer.
#pragma once

#include <string>
#include <vector>

#include "baseline/refresh.h"
#include "report/terminal/palette.h"

namespace assay {

// One line: what would happen to it, and why.
std::string render_refresh_line(const Refresh& refresh, const Palette& palette);

// That line, and the evidence.
std::string render_refresh(const Refresh& refresh, const Palette& palette);

std::string render_review_markdown(const std::vector<Refresh>& refreshes);

}  // namespace assay
