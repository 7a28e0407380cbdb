#include "timing/speedup.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr double kAlpha = 0.05;
constexpr double kAlphaOfEarlyLooks = 0.02;

double sum_of_squares(const std::vector<double>& values) {
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return sum;
}

// How many pairs to leave out at each end. With few pairs, the lost degrees of freedom would cost
// more than an outlier does; and if those in the middle are all equal, as with a coarse timer, they
// would claim a certainty that the others deny.
size_t pairs_to_trim(const std::vector<double>& sorted) {
  constexpr size_t kFewestToTrim = 8;
  const size_t trim = sorted.size() < kFewestToTrim ? 0 : sorted.size() / 5;
  return sorted[trim] == sorted[sorted.size() - 1 - trim] ? 0 : trim;
}

// Yuen's interval for a trimmed mean.
double half_width(std::vector<double> sorted, size_t trim, double alpha) {
  const double lowest = sorted[trim];
  const double highest = sorted[sorted.size() - 1 - trim];
  for (double& value : sorted) value = std::clamp(value, lowest, highest);
  const auto kept = static_cast<double>(sorted.size() - 2 * trim);
  const double error = std::sqrt(sum_of_squares(sorted) / (kept * (kept - 1)));
  // In long double, Boost's tables overflow at start-up under Valgrind, which has only doubles.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDouble> distribution(kept - 1);
  return error * quantile(complement(distribution, alpha / 2));
}

}  // namespace

Change change_of(const Estimate& estimate, double threshold) {
  const double limit = 1 + threshold / 100;
  if (estimate.low > 1 && estimate.speedup > limit) return Change::kFaster;
  if (estimate.high < 1 && estimate.speedup < 1 / limit) return Change::kSlower;
  return estimate.low >= 1 / limit && estimate.high <= limit ? Change::kSame
                                                             : Change::kInconclusive;
}

StoppingRule::StoppingRule(const TimingSpec& limits)
    : least_(static_cast<size_t>(std::max(limits.min_runs, 2))),
      most_(std::max(least_, static_cast<size_t>(limits.max_runs))),
      max_seconds_(limits.max_seconds) {
  for (size_t pairs = least_; pairs < most_; pairs += (pairs + 1) / 2) early_.push_back(pairs);
}

bool StoppingRule::must_stop(size_t pairs, double seconds) const {
  return pairs >= most_ || (pairs >= least_ && seconds >= max_seconds_);
}

bool StoppingRule::may_stop(size_t pairs) const { return std::ranges::count(early_, pairs) > 0; }

double StoppingRule::early_alpha() const {
  return kAlphaOfEarlyLooks / static_cast<double>(early_.size());
}

double StoppingRule::final_alpha() const {
  return early_.empty() ? kAlpha : kAlpha - kAlphaOfEarlyLooks;
}

Estimate estimate_speedup(std::span<const double> reference, std::span<const double> candidate,
                          Quantity quantity, double alpha, double threshold) {
  const double direction = quantity == Quantity::kRate ? -1 : 1;
  const auto log_ratio = [&](size_t pair) {
    return direction * (std::log(reference[pair]) - std::log(candidate[pair]));
  };
  std::vector<size_t> order(reference.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, log_ratio);
  std::vector<double> ratios;
  std::ranges::transform(order, std::back_inserter(ratios), log_ratio);

  const size_t trim = pairs_to_trim(ratios);
  const auto typical = [&](std::span<const double> samples) {
    const double base = samples[order[trim]];  // so that equal samples give exactly their value
    double sum = 0;
    for (size_t i = trim; i < order.size() - trim; ++i) sum += std::log(samples[order[i]] / base);
    return base * std::exp(sum / static_cast<double>(order.size() - 2 * trim));
  };
  Estimate estimate = {
      .reference = typical(reference), .candidate = typical(candidate), .quantity = quantity};
  estimate.speedup = std::pow(estimate.reference / estimate.candidate, direction);
  constexpr double kWidestLogRatio = 20;
  const double factor = std::exp(std::min(half_width(ratios, trim, alpha), kWidestLogRatio));
  estimate.low = estimate.speedup / factor;
  estimate.high = estimate.speedup * factor;
  estimate.change = change_of(estimate, threshold);
  return estimate;
}

bool is_narrow_enough(const Estimate& estimate, double threshold) {
  const double width = std::log(estimate.high / estimate.speedup);
  const double needed =
      std::max(std::log1p(threshold / 100) / 2, std::abs(std::log(estimate.speedup)) / 10);
  return estimate.change != Change::kInconclusive && width <= needed;
}

bool is_surely_slower_than(const Estimate& estimate, double percent) {
  constexpr double kRounding = 1e-12;
  return 1 / estimate.high > 1 + percent / 100 + kRounding;
}

double spread_of(std::span<const double> samples) {
  std::vector<double> logs;
  for (const double sample : samples) logs.push_back(std::log(sample));
  return 100 * std::expm1(std::sqrt(sum_of_squares(logs) / static_cast<double>(logs.size() - 1)));
}

}  // namespace assay
