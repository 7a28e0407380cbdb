// What a result opens to.
#pragma once

#include <string>

#include "model/report.h"
#include "report/news.h"

namespace assay {

// Each holds all that those before it do.
enum class HtmlDetail {
  kPointer,          // the command that shows the rest
  kRemarks,          // the reason, the blame and the caveats
  kFirstDifference,  // with the figures, and the end of a log
  kReproduction,     // where the outputs are, and how to make them again
  kFull,
};

std::string html_detail(const Report& report, const Result& result, Past past, HtmlDetail detail);

}  // namespace assay
