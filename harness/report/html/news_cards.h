// The page's section "What is new".
#pragma once

#include <string>

#include "model/groups.h"
#include "model/report.h"
#include "report/news.h"

namespace assay {

// The run that the report is compared with, and a card for each kind of news.
std::string html_news(const Report& report, const std::vector<Group>& groups, const News& news);

// What the filter calls the results of this kind: "newly-failing".
std::string news_tag(NewsKind kind);

}  // namespace assay
