// The detail that the page shows when a result is opened.
#pragma once

#include <string>

#include "model/report.h"
#include "report/news.h"

namespace assay {

// How much is shown. Each level includes the levels before it.
enum class HtmlDetail {
  kPointer,          // the command that shows the rest
  kRemarks,          // the reason, the blame and the caveats
  kFirstDifference,  // with the figures, and the end of a log
  kReproduction,     // where the outputs are, and how to make them again
  kFull,
};

std::string html_detail(const Report& report, const Result& result, Past past, HtmlDetail detail);

}  // namespace assay
