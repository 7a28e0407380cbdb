#include "model/speed_change.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

constexpr size_t kRunsInLevel = 10;

using Series = std::span<const double>;

std::vector<size_t> comparable_runs(std::span<const PastResult> runs) {
  const auto last = std::find_if(runs.rbegin(), runs.rend(),
                                 [](const PastResult& run) { return run.estimate.has_value(); });
  std::vector<size_t> found;
  for (size_t i = 0; last != runs.rend() && i < runs.size(); ++i) {
    if (are_comparable(runs[i], *last)) found.push_back(i);
  }
  return found;
}

Series last_of(Series values, size_t most) { return values.last(std::min(values.size(), most)); }

double mean_of(Series values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// Estimates the standard deviation between runs, which may be larger than their own intervals
// suggest. It uses the differences between neighbours, so that neither a shift nor a creep counts
// as scatter. With few runs the estimate is raised to be safe.
double scatter_of(Series values, double deviations) {
  constexpr size_t kFewestRuns = 6;
  constexpr double kMedianDifference = 0.954;  // of two normal values, in standard deviations
  if (values.size() < kFewestRuns) return 0;
  std::vector<double> differences;
  for (size_t i = 1; i < values.size(); ++i) differences.push_back(values[i] - values[i - 1]);
  const double usual = median_of(differences);
  for (double& difference : differences) difference = std::abs(difference - usual);
  const double caution = 1 + deviations * deviations / static_cast<double>(differences.size());
  return caution * median_of(std::move(differences)) / kMedianDifference;
}

// The chance of a false shift that one result may have, so that a whole report has 5%.
double share_of_alarms(size_t results) {
  return 0.05 / static_cast<double>(std::max<size_t>(results, 1));
}

// By how much the last of these logarithms of times is a shift up, or 0 if it is none. One side's
// times have no intervals, so their noise is estimated from the runs between the shifts.
double last_rise_in(Series values, size_t results) {
  const double least = std::log(1.1);
  const double leap = std::log(1.3);
  double squares = 0;
  double freedom = 0;
  double rise = 0;
  for (size_t start = 0, i = 1; i < values.size(); ++i) {
    const Series level = last_of(values.subspan(start, i - start), kRunsInLevel);
    const double off = values[i] - mean_of(level);
    const double spread = 1 + 1 / static_cast<double>(level.size());
    // The limit is a bound on the quantile of Student's t. Until there are enough runs to know the
    // noise, a leap starts a new level without being reported.
    const bool knows_noise = freedom >= 2;
    const double limit =
        knows_noise
            ? std::sqrt(squares * spread * (std::pow(share_of_alarms(results), -2 / freedom) - 1))
            : leap;
    const bool is_shift = std::abs(off) > std::max(limit, least);
    rise = is_shift && knows_noise ? std::max(off, 0.0) : 0;
    if (is_shift) {
      start = i;
    } else {
      squares += off * off / spread;
      ++freedom;
    }
  }
  return rise;
}

}  // namespace

PastResult timed_now(const Timing& timing, const std::string& hardware) {
  return {.hardware = hardware,
          .estimate = timing.headline().estimate,
          .headline = timing.headline_name(),
          .threshold = timing.threshold};
}

bool are_comparable(const PastResult& one, const PastResult& other) {
  return one.estimate && other.estimate && one.hardware == other.hardware &&
         one.estimate->quantity == other.estimate->quantity &&
         (one.headline == other.headline || one.headline.empty() || other.headline.empty());
}

std::vector<SpeedShift> speed_shifts(std::span<const PastResult> runs, size_t results) {
  constexpr size_t kRunsInScatter = 30;
  const double deviations = std::sqrt(-2 * std::log(share_of_alarms(results)));
  const std::vector<size_t> places = comparable_runs(runs);
  std::vector<double> logs;
  std::vector<double> variances;
  std::vector<SpeedShift> shifts;
  size_t start = 0;
  for (const size_t place : places) {
    const Estimate& now = runs[place].estimate.value_or(Estimate());
    // A 95% interval is four standard errors wide, or more.
    variances.push_back(std::pow(std::log(now.high / now.low) / 4, 2));
    if (!logs.empty()) {
      const Series level = Series(logs).subspan(start, std::min(logs.size() - start, kRunsInLevel));
      const double off = std::log(now.speedup) - mean_of(level);
      // The median keeps one disturbed run from hiding shifts in the next ten. The run's own
      // variance keeps ten quiet runs from making a disturbed one look like a shift.
      const Series recent = last_of(variances, kRunsInLevel);
      const double error =
          std::max(std::sqrt(std::max(variances.back(), median_of({recent.begin(), recent.end()}))),
                   scatter_of(last_of(logs, kRunsInScatter), deviations));
      const double limit =
          deviations * error * std::sqrt(1 + 1 / static_cast<double>(level.size()));
      if (std::abs(off) > std::max(limit, std::log1p(runs[place].threshold / 100))) {
        Estimate before = runs[places[start]].estimate.value_or(Estimate());
        before.speedup = std::exp(mean_of(level));
        shifts.push_back({place, places[start], before, std::exp(off)});
        start = logs.size();
      }
    }
    logs.push_back(std::log(now.speedup));
  }
  return shifts;
}

std::optional<SpeedShift> shift_in_last_run(std::span<const PastResult> runs, size_t results) {
  const std::vector<SpeedShift> shifts = speed_shifts(runs, results);
  if (shifts.empty() || shifts.back().run + 1 != runs.size()) return std::nullopt;
  return shifts.back();
}

std::vector<SpeedShift> shifts_in_trend(std::span<const PastResult> runs) {
  return speed_shifts(runs, kRunsInTrend);
}

std::vector<SpeedShift> largest_falls(std::span<const PastResult> runs) {
  constexpr size_t kMostFalls = 4;
  std::vector<SpeedShift> falls = shifts_in_trend(runs);
  std::erase_if(falls, [](const SpeedShift& shift) { return !shift.is_fall(); });
  std::ranges::stable_sort(falls, {}, &SpeedShift::factor);
  falls.resize(std::min(falls.size(), kMostFalls));
  std::ranges::sort(falls, {}, &SpeedShift::run);
  return falls;
}

std::optional<SharedSlowdown> shared_slowdown(std::span<const PastResult> runs, size_t results) {
  const auto rise_of = [&](double Estimate::*side) {
    std::vector<double> logs;
    for (const size_t place : comparable_runs(runs)) {
      const Estimate& estimate = runs[place].estimate.value_or(Estimate());
      logs.push_back(std::log(estimate.*side) * (estimate.quantity == Quantity::kRate ? -1 : 1));
    }
    return std::exp(last_rise_in(logs, results));
  };
  const SharedSlowdown both = {rise_of(&Estimate::reference), rise_of(&Estimate::candidate)};
  return both.reference > 1 && both.candidate > 1 ? std::optional(both) : std::nullopt;
}

}  // namespace assay
