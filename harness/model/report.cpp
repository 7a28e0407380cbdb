#include "model/report.h"

#include <algorithm>
#include <cmath>

#include "model/rule.h"

namespace assay {

const Comparison* Result::evidence() const {
  if (verdict == Verdict::kUnstable) return rerun ? &*rerun : nullptr;
  if (verdict == Verdict::kBaselineDrift && baseline)
    return baseline->agree && candidate_baseline ? &*candidate_baseline : &*baseline;
  if (verdict == Verdict::kReferenceFailed && candidate_baseline && !candidate_baseline->agree)
    return &*candidate_baseline;
  const bool mismatched = verdict == Verdict::kMismatch || verdict == Verdict::kKnownFailure;
  return mismatched && current && !current->agree ? &*current : nullptr;
}

void adopt_commands(Result& result, const Invocation& invocation, const Invocation& earlier) {
  result.next = invocation.adopt(result.next, earlier);
  for (Reproduction& side : result.sides) side.command = invocation.adopt(side.command, earlier);
}

void set_invocation(Report& report, const Invocation& invocation) {
  for (Result& result : report.results) adopt_commands(result, invocation, report.invocation);
  report.invocation = invocation;
}

std::map<Verdict, size_t> summary_of(const Report& report) {
  std::map<Verdict, size_t> counts;
  for (const Result& result : report.results) ++counts[result.verdict];
  return counts;
}

std::map<std::string, MeanSpeedup> speedups_of(const Report& report) {
  std::map<std::string, MeanSpeedup> means;
  std::map<std::string, double> log_sums;
  for (const Result& result : report.results) {
    if (!result.candidate || !(result.wants_timing || result.timing)) continue;
    MeanSpeedup& mean = means[*result.candidate];
    if (!result.timing) {
      mean.left_out.push_back(label_of(result.benchmark, result.mode));
      continue;
    }
    const Quantity quantity = result.timing->headline().estimate.quantity;
    mean.quantity = mean.counted == 0 || mean.quantity == quantity ? quantity : Quantity::kSeconds;
    double& log_sum = log_sums[*result.candidate];
    log_sum += std::log(result.timing->headline().estimate.speedup);
    mean.geomean = std::exp(log_sum / static_cast<double>(++mean.counted));
  }
  return means;
}

}  // namespace assay
