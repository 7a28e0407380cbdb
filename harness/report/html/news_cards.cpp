#include "report/html/news_cards.h"

#include <algorithm>

#include "report/grade.h"
#include "report/html/groups.h"
#include "report/html/markup.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kNewsInView = 8;
constexpr size_t kMostNewsListed = 200;

Grade tone_of(NewsKind kind) {
  switch (kind) {
    case NewsKind::kFailing:
      return Grade::kFailed;
    case NewsKind::kDrifting:
    case NewsKind::kSlower:
    case NewsKind::kBothSlower:
      return Grade::kDrifted;
    case NewsKind::kFixed:
      return Grade::kPassed;
    case NewsKind::kUnchecked:
      break;
  }
  return Grade::kExcused;
}

std::string html_news_title(const Report& report, const std::vector<Group>& groups,
                            const NewsItem& item) {
  if (item.results.empty()) return "<b>" + html_text(item.title) + "</b>";
  if (!item.is_rest) return html_result_link(report.results[item.results.front()], item.title);
  const auto group = std::ranges::find_if(groups, [&](const Group& one) {
    return std::ranges::binary_search(one.results, item.results.front());
  });
  return fmt::format(R"(<a href="#tags={}">{}</a>)", group_tag(report, *group), item.title);
}

std::string html_news_items(const Report& report, const std::vector<Group>& groups,
                            const NewsList& list, size_t from, size_t to) {
  std::string html = "<ul>";
  for (size_t i = from; i < std::min(to, list.items.size()); ++i) {
    html +=
        fmt::format("<li>{} <span>{}</span></li>", html_news_title(report, groups, list.items[i]),
                    html_text(list.items[i].change));
  }
  return html + "</ul>";
}

// Stands for the items that do not fit on a card. It links to the filter, unless some are gone from
// the run, which the filter cannot show.
std::string html_more_news(const Report& report, const std::vector<Group>& groups,
                           const NewsList& list) {
  if (list.items.size() <= kNewsInView) return "";
  size_t more = 0;
  for (size_t i = kNewsInView; i < list.items.size(); ++i) more += list.items[i].count();
  if (!list.items[kNewsInView].results.empty())
    return fmt::format(R"(<p><a href="#tags={}">and {} more</a></p>)", news_tag(list.kind), more);
  return fmt::format("<details><summary>and {} more{}</summary>{}</details>", more,
                     list.items.size() > kMostNewsListed ? ", of which these are the first" : "",
                     html_news_items(report, groups, list, kNewsInView, kMostNewsListed));
}

}  // namespace

std::string news_tag(NewsKind kind) { return replace_all(name_of(kind), " ", "-"); }

std::string html_news(const Report& report, const std::vector<Group>& groups, const News& news) {
  if (!news.since) return R"(<p class="quiet">There is no earlier run to compare with.</p>)";
  std::string html =
      fmt::format(R"(<p class="quiet since">Compared with {}.</p><div class="cards">)",
                  html_text(describe_run(*news.since)));
  for (const NewsList& list : news.lists) {
    const bool is_rare = list.kind == NewsKind::kDrifting || list.kind == NewsKind::kBothSlower ||
                         list.kind == NewsKind::kUnchecked;
    if (is_rare && list.items.empty()) continue;
    html += fmt::format(R"(<div class="card {}"><h3><b>{}</b> {}</h3>{}{}</div>)",
                        name_of(list.items.empty() ? Grade::kSkipped : tone_of(list.kind)),
                        list.count(), name_of(list.kind),
                        html_news_items(report, groups, list, 0, kNewsInView),
                        html_more_news(report, groups, list));
  }
  return html + "</div>";
}

}  // namespace assay
