// Baseline refreshes, for a reviewer.
#pragma once

#include <string>
#include <vector>

#include "model/refresh.h"
#include "report/palette.h"

namespace assay {

// One line: what would happen to it, and why.
std::string render_refresh_line(const Refresh& refresh, const Palette& palette);

// That line, and the evidence.
std::string render_refresh(const Refresh& refresh, const Palette& palette);

std::string render_review_markdown(const std::vector<Refresh>& refreshes);

}  // namespace assay
