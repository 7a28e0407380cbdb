// One of a result's comparisons, as HTML.
#pragma once

#include <string>

#include "model/report.h"

namespace assay {

// With `full`, the whole diff and the plots.
std::string html_comparison(const Result& result, const Comparison& comparison, bool full);

}  // namespace assay
