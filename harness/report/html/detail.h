// What a result opens to.
#pragma once

#include <string>

#include "model/report.h"
#include "report/news.h"

namespace assay {

enum class HtmlDetail {
  kFull,
  kFirstDifference,  // and the figures and remarks
  kRemarks,          // the reason, the blame and the caveats
};

std::string html_detail(const Report& report, const Result& result, Past past, HtmlDetail detail);

}  // namespace assay
