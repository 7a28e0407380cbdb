#pragma once

#include <string>

#include "model/report.h"
#include "report/terminal/palette.h"

namespace assay {

// A row for each mode and a column for each candidate, in as many blocks as the width takes. With
// `urgent_only`, rows and columns in which nothing needs attention are left out and counted.
std::string render_grid(const Report& report, bool urgent_only, const Palette& palette);

}  // namespace assay
