#include "model/build_summary.h"

#include <cmath>
#include <set>
#include <tuple>

namespace assay {
namespace {

template <class Figure>
MeanRatio mean_ratio(const Report& report, const std::vector<size_t>& results,
                     Figure BuildFigures::*figure) {
  MeanRatio mean;
  double log_sum = 0;
  for (const size_t i : results) {
    const auto reference = static_cast<double>(*report.results[i].reference_build.*figure);
    const auto candidate = static_cast<double>(*report.results[i].candidate_build.*figure);
    if (!(reference > 0 && candidate > 0)) continue;
    log_sum += std::log(candidate) - std::log(reference);
    ++mean.counted;
  }
  if (mean.counted > 0) mean.geomean = std::exp(log_sum / static_cast<double>(mean.counted));
  return mean;
}

}  // namespace

std::map<std::string, BuildSummary> build_summaries_of(const Report& report) {
  std::map<std::string, BuildSummary> summaries;
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> seen;
  for (size_t i = 0; i < report.results.size(); ++i) {
    const Result& result = report.results[i];
    if (!result.candidate || !result.reference_build || !result.candidate_build) continue;
    const std::string& id = result.candidate_build->id;
    if (id.empty() || seen.emplace(*result.candidate, result.reference_build->id, id).second)
      summaries[*result.candidate].results.push_back(i);
  }
  for (auto& [candidate, summary] : summaries) {
    summary.compile_time = mean_ratio(report, summary.results, &BuildFigures::seconds);
    summary.code_size = mean_ratio(report, summary.results, &BuildFigures::code_bytes);
  }
  return summaries;
}

}  // namespace assay
