#include "timing/samples.h"

#include <algorithm>
#include <functional>
#include <set>

#include "timing/speedup.h"

namespace assay {
namespace {

using ValueOfSample = std::function<double(const Sample&)>;

Quantity quantity_of(TimerUnit unit) {
  if (unit == TimerUnit::kTicks) return Quantity::kTicks;
  return unit == TimerUnit::kRate ? Quantity::kRate : Quantity::kSeconds;
}

double in_base_unit(double value, TimerUnit unit) {
  if (unit == TimerUnit::kMilliseconds) return value / 1e3;
  if (unit == TimerUnit::kMicroseconds) return value / 1e6;
  return unit == TimerUnit::kNanoseconds ? value / 1e9 : value;
}

struct Measurer {
  const std::vector<SamplePair>& pairs;
  double alpha;
  double threshold;

  // Nothing unless every value is positive.
  std::optional<MetricTiming> measure(Metric metric, Quantity quantity,
                                      const ValueOfSample& value_of) const {
    MetricTiming timing = {metric, quantity};
    for (const SamplePair& pair : pairs) {
      timing.reference_samples.push_back(value_of(pair.reference));
      timing.candidate_samples.push_back(value_of(pair.candidate));
      if (timing.reference_samples.back() <= 0 || timing.candidate_samples.back() <= 0)
        return std::nullopt;
    }
    timing.estimate = estimate_speedup(timing.reference_samples, timing.candidate_samples, quantity,
                                       alpha, threshold);
    return timing;
  }

  // The median run's.
  std::optional<KernelUse> typical_use(const std::string& name, Sample SamplePair::*side) const {
    std::vector<KernelUse> uses;
    for (const SamplePair& pair : pairs) {
      const auto& kernels = (pair.*side).gpu->kernels;
      if (const auto found = kernels.find(name); found != kernels.end())
        uses.push_back(found->second);
    }
    if (uses.empty()) return std::nullopt;
    std::ranges::sort(uses, {}, &KernelUse::seconds);
    return uses[uses.size() / 2];
  }

  KernelTiming measure_kernel(const std::string& name) const {
    KernelTiming kernel = {name, typical_use(name, &SamplePair::reference),
                           typical_use(name, &SamplePair::candidate)};
    const auto timing = measure(Metric::kGpuKernels, Quantity::kSeconds, [&](const Sample& sample) {
      const auto found = sample.gpu->kernels.find(name);
      return found == sample.gpu->kernels.end() ? 0 : found->second.seconds;
    });
    if (timing) {
      kernel.estimate = timing->estimate;
      kernel.reference->seconds = timing->estimate.reference;
      kernel.candidate->seconds = timing->estimate.candidate;
    }
    return kernel;
  }
};

double seconds_of(const KernelTiming& kernel) {
  return std::max(kernel.reference.value_or(KernelUse()).seconds,
                  kernel.candidate.value_or(KernelUse()).seconds);
}

std::vector<KernelTiming> kernel_timings(const Measurer& measurer) {
  std::set<std::string> kernel_names;
  for (const SamplePair& pair : measurer.pairs) {
    for (const Sample* sample : {&pair.reference, &pair.candidate}) {
      for (const auto& [name, use] : sample->gpu->kernels) kernel_names.insert(name);
    }
  }
  std::vector<KernelTiming> kernels;
  kernels.reserve(kernel_names.size());
  for (const std::string& name : kernel_names) kernels.push_back(measurer.measure_kernel(name));
  std::ranges::stable_sort(kernels, std::greater(), seconds_of);
  return kernels;
}

}  // namespace

Timing timing_of(const std::vector<SamplePair>& pairs, const Mode& mode, double alpha) {
  const Measurer measurer = {pairs, alpha, mode.timing.threshold};
  Timing timing;
  const auto add = [&](Metric metric, Quantity quantity, const ValueOfSample& value_of) {
    if (auto measured = measurer.measure(metric, quantity, value_of))
      timing.metrics.push_back(std::move(*measured));
  };
  if (pairs.front().reference.gpu) {
    // A launch that took no measurable time still counts, so that there is always a headline.
    constexpr double kNanosecond = 1e-9;
    add(Metric::kGpu, Quantity::kSeconds, [&](auto& sample) {
      return std::max(sample.gpu->kernel_seconds() + sample.gpu->copy_seconds, kNanosecond);
    });
    add(Metric::kGpuKernels, Quantity::kSeconds,
        [](auto& sample) { return sample.gpu->kernel_seconds(); });
    add(Metric::kGpuCopies, Quantity::kSeconds,
        [](auto& sample) { return sample.gpu->copy_seconds; });
    timing.kernels = kernel_timings(measurer);
  }
  if (mode.timer) {
    add(Metric::kReported, quantity_of(mode.timer->unit),
        [&](auto& sample) { return in_base_unit(sample.timer->sum, mode.timer->unit); });
  }
  if (!pairs.front().reference.gpu) add(Metric::kWall, Quantity::kSeconds, &Sample::wall);
  return timing;
}

bool is_settled(const Timing& timing, double threshold) {
  constexpr double kShareThatMatters = 0.05;
  const Estimate& headline = timing.headline().estimate;
  return is_narrow_enough(headline, threshold) &&
         std::ranges::all_of(timing.kernels, [&](const KernelTiming& kernel) {
           return !kernel.estimate || seconds_of(kernel) < kShareThatMatters * headline.reference ||
                  is_narrow_enough(*kernel.estimate, threshold);
         });
}

std::vector<Warning> timing_warnings(const std::vector<SamplePair>& pairs, const Timing& timing,
                                     const Mode& mode) {
  constexpr double kShortestWallSeconds = 0.02;
  constexpr double kNoisyPercent = 3;
  std::vector<Warning> warnings;
  const MetricTiming& headline = timing.headline();
  if (mode.timer &&
      std::ranges::count(timing.metrics, Metric::kReported, &MetricTiming::metric) == 0) {
    warnings.push_back({"zero-timer", fmt::format("the timer read zero, so {} time is used; give "
                                                  "the mode more work, or print more digits",
                                                  name_of(headline.metric))});
  }
  if (headline.metric == Metric::kReported) {
    const TimerReading& reading = *pairs.front().reference.timer;
    if (const uint64_t other = pairs.front().candidate.timer->matches; other != reading.matches) {
      warnings.push_back(
          {"uneven-timer", fmt::format("the timer is the sum of {} for the reference and of {} for "
                                       "the candidate, so they may not measure the same work",
                                       count_of(reading.matches, "reading"), other)});
    }
    const double step = 100 * reading.resolution / reading.sum;
    if (step > std::max(mode.timing.threshold, 1.0)) {
      warnings.push_back(
          {"short-runs",
           fmt::format("the timer moves in steps of {:.3g}% of its value, so a smaller change "
                       "cannot be seen; give the mode more work, or print more digits",
                       step)});
    }
  }
  const double shorter = std::min(headline.estimate.reference, headline.estimate.candidate);
  if (headline.metric == Metric::kWall && shorter < kShortestWallSeconds) {
    warnings.push_back({"short-runs", fmt::format("a run takes only {}, much of it in starting the "
                                                  "process; give the mode more work, or a 'timer'",
                                                  format_seconds(shorter))});
  }
  const double spread =
      std::max(spread_of(headline.reference_samples), spread_of(headline.candidate_samples));
  if (headline.estimate.change == Change::kInconclusive && spread > kNoisyPercent) {
    warnings.push_back(
        {"noisy",
         fmt::format("runs vary by {:.0f}%, which hides smaller changes; quiet the machine, pin "
                     "cores with a 'launcher', or raise timing.max_runs and max_seconds",
                     spread)});
  }
  return warnings;
}

}  // namespace assay
