#include "report/order.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "report/grade.h"

namespace assay {

std::vector<size_t> by_urgency(const Report& report, const News& news) {
  constexpr size_t kNoNews = names_of(NewsKind()).size();
  std::vector<size_t> newness(report.results.size(), kNoNews);
  for (const NewsList& list : news.lists) {
    for (const NewsItem& item : list.items) {
      for (const size_t i : item.results)
        newness[i] = std::min(newness[i], static_cast<size_t>(list.kind));
    }
  }
  std::vector<size_t> order(report.results.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) {
    const Result& result = report.results[i];
    return std::tuple(std::min(grade_of(result), Grade::kExcused), newness[i], grade_of(result),
                      allows_timing(result.verdict));
  });
  return order;
}

std::vector<size_t> by_speedup(const Report& report) {
  std::vector<size_t> order;
  for (size_t i = 0; i < report.results.size(); ++i) {
    if (report.results[i].timing) order.push_back(i);
  }
  std::ranges::stable_sort(
      order, {}, [&](size_t i) { return report.results[i].timing->headline().estimate.speedup; });
  return order;
}

}  // namespace assay
