// A result's metrics and kernels as text.
#pragma once

#include <string>

#include "model/report.h"
#include "report/terminal/palette.h"

namespace assay {

void add_timing(std::string& text, const Result& result, const Palette& palette, size_t indent);

}  // namespace assay
