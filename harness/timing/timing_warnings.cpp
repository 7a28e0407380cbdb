#include "timing/timing_warnings.h"

#include <algorithm>

#include "base/text.h"
#include "model/metric_table.h"
#include "timing/speedup.h"

namespace assay {
namespace {

Warning unmeasured_warning(const Metric& missing, const Timing& timing, const Mode& mode) {
  const std::string_view used = definition_of(timing.headline().metric).noun;
  if (missing == Metric::kReported && mode.timer) {
    return {WarningKind::kZeroTimer,
            fmt::format("the timer read zero, so {} is used; give the mode more "
                        "work, or print more digits",
                        used)};
  }
  const MetricDefinition wanted = definition_of(missing);
  return {WarningKind::kUnmeasuredMetric,
          fmt::format("{} could not be measured, so {} is used; it needs {}", wanted.noun, used,
                      wanted.needs)};
}

bool any_reading(const std::vector<SamplePair>& pairs, bool TimerReading::*flag) {
  return std::ranges::any_of(pairs, [&](const SamplePair& pair) {
    return *pair.reference.timer.*flag || *pair.candidate.timer.*flag;
  });
}

void warn_of_timer(const std::vector<SamplePair>& pairs, const Timing& timing, const Mode& mode,
                   std::vector<Warning>& warnings) {
  const TimerReading& reading = *pairs.front().reference.timer;
  if (const auto& uneven = timing.uneven_timer) {
    warnings.push_back({WarningKind::kUnevenTimer,
                        fmt::format("the timer is the sum of {} for the reference and of {} for "
                                    "the candidate, so they may not measure the same work",
                                    count_of(uneven->reference, "reading"), uneven->candidate)});
  }
  if (any_reading(pairs, &TimerReading::decimal_comma) &&
      any_reading(pairs, &TimerReading::doubtful_comma)) {
    warnings.push_back({WarningKind::kUnevenTimer,
                        "the timer has a decimal comma in some readings, but one such as 1,250 is "
                        "read as 1250; run under LC_NUMERIC=C, or print another number of digits"});
  }
  const double step = 100 * reading.resolution / reading.sum;
  if (step > std::max(mode.timing.threshold, 1.0)) {
    warnings.push_back(
        {WarningKind::kShortRuns,
         fmt::format("the timer moves in steps of {:.3g}% of its value, so a smaller change "
                     "cannot be seen; give the mode more work, or print more digits",
                     step)});
  }
}

void warn_of_disagreement(const Timing& timing, std::vector<Warning>& warnings) {
  const MetricTiming& headline = timing.headline();
  if (headline.estimate.change == Change::kSlower) return;
  std::vector<std::string> slower;
  for (const MetricTiming& other : timing.metrics) {
    const MetricDefinition definition = definition_of(other.metric);
    if (other.estimate.change != Change::kSlower || !definition.can_contradict_headline) continue;
    if (other.estimate.candidate < definition.shortest) continue;
    slower.push_back(fmt::format("{} ({:.3g}x)", name_of(other.metric), other.estimate.speedup));
  }
  if (slower.empty()) return;
  warnings.push_back(
      {WarningKind::kMetricsDisagree,
       fmt::format("the candidate is slower by {}, but not by the headline, {}; 'timing: {{metric: "
                   "…}}' picks the one that matters",
                   join(slower, " and "), name_of(headline.metric))});
}

}  // namespace

std::vector<Warning> timing_warnings(const std::vector<SamplePair>& pairs, const Timing& timing,
                                     const Mode& mode) {
  constexpr double kNoisyPercent = 3;
  std::vector<Warning> warnings;
  warnings.reserve(timing.unmeasured.size());
  for (const Metric& missing : timing.unmeasured)
    warnings.push_back(unmeasured_warning(missing, timing, mode));
  if (timing.find(Metric::kReported)) warn_of_timer(pairs, timing, mode, warnings);
  warn_of_disagreement(timing, warnings);

  const MetricTiming& headline = timing.headline();
  const double shorter = std::min(headline.estimate.reference, headline.estimate.candidate);
  if (shorter < definition_of(headline.metric).shortest) {
    warnings.push_back(
        {WarningKind::kShortRuns, fmt::format("a run takes only {}, much of it in starting the "
                                              "process; give the mode more work, or a 'timer'",
                                              format_seconds(shorter))});
  }
  const double spread =
      std::max(spread_of(headline.reference_samples), spread_of(headline.candidate_samples));
  if (headline.estimate.change == Change::kInconclusive && spread > kNoisyPercent) {
    warnings.push_back(
        {WarningKind::kNoisy,
         fmt::format("runs vary by {:.0f}%, which hides smaller changes; quiet the machine, pin "
                     "cores with a 'launcher', or raise timing.max_runs and max_seconds",
                     spread)});
  }
  return warnings;
}

}  // namespace assay
