#include "report/order.h"

#include <algorithm>
#include <numeric>

#include "report/remarks.h"

namespace assay {

std::vector<size_t> by_urgency(const Report& report, const News& news) {
  std::vector<bool> known(report.results.size(), true);
  for (const NewsItem& item : news.newly_failing) known[item.result] = false;
  for (const NewsItem& item : news.newly_slower) known[item.result] = false;
  std::vector<size_t> order(report.results.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) {
    return std::pair<Standing, bool>(standing_of(report.results[i]), known[i]);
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
