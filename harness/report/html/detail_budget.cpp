#include "report/html/detail_budget.h"

#include <algorithm>
#include <span>

#include "model/speed_change.h"
#include "report/grade.h"
#include "report/html/detail.h"
#include "report/order.h"

namespace assay {
namespace {

constexpr size_t kAlwaysInFull = 20;

class DetailBudget {
 public:
  DetailBudget(const Report& report, const std::vector<Past>& pasts, size_t room)
      : report_(report), pasts_(pasts), room_(room), levels_(pasts.size(), HtmlDetail::kPointer) {
    details_.reserve(pasts.size());
    for (size_t i = 0; i < pasts.size(); ++i) {
      details_.push_back(html_detail(report, report.results[i], pasts[i], HtmlDetail::kPointer));
      spent_ += details_.back().size();
    }
  }

  // Raises the results to `level` one after the other. Stops at the first that does not fit in the
  // room, or that would make this call add more than `most` bytes.
  void raise(std::span<const size_t> results, HtmlDetail level, size_t most = SIZE_MAX) {
    const size_t limit = spent_ + std::min(most, room_ - std::min(room_, spent_));
    for (const size_t i : results) {
      if (levels_[i] >= level) continue;
      std::string html = html_detail(report_, report_.results[i], pasts_[i], level);
      const size_t spent = spent_ - details_[i].size() + html.size();
      if (spent > limit) return;
      spent_ = spent;
      details_[i] = std::move(html);
      levels_[i] = level;
    }
  }

  std::vector<std::string> take() { return std::move(details_); }

 private:
  const Report& report_;
  const std::vector<Past>& pasts_;
  size_t room_;
  size_t spent_ = 0;
  std::vector<HtmlDetail> levels_;
  std::vector<std::string> details_;
};

}  // namespace

std::vector<std::string> html_details(const Report& report, const News& news,
                                      const std::vector<Past>& pasts, size_t room) {
  const std::vector<size_t> all = by_urgency(report, news);
  std::vector<size_t> urgent, slower;
  std::ranges::copy_if(all, std::back_inserter(urgent),
                       [&](size_t i) { return needs_evidence(report.results[i]); });
  for (const NewsItem& item : news.of(NewsKind::kSlower).items)
    slower.insert(slower.end(), item.results.begin(), item.results.end());

  const std::vector<size_t> timed = by_speedup(report);
  std::ranges::copy_if(timed, std::back_inserter(slower),
                       [&](size_t i) { return !largest_falls(pasts[i]).empty(); });

  DetailBudget budget(report, pasts, room);
  budget.raise(std::span(urgent).first(std::min(urgent.size(), kAlwaysInFull)), HtmlDetail::kFull,
               room / 8);
  budget.raise(slower, HtmlDetail::kFull, room / 4);
  budget.raise(urgent, HtmlDetail::kFirstDifference);
  budget.raise(urgent, HtmlDetail::kReproduction);
  budget.raise(all, HtmlDetail::kRemarks);
  budget.raise(urgent, HtmlDetail::kFull);
  budget.raise(timed, HtmlDetail::kFull);
  budget.raise(all, HtmlDetail::kFull);
  return budget.take();
}

}  // namespace assay
