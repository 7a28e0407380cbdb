#include "timing/samples.h"

#include <fmt/ranges.h>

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

Metric metric_of(Headline headline) {
  constexpr std::array kMetrics = {Metric::kGpuKernels, Metric::kGpu, Metric::kSpan,
                                   Metric::kReported, Metric::kWall};
  return kMetrics.at(static_cast<size_t>(headline));
}

void choose_headline(Timing& timing, const Mode& mode, bool on_gpu) {
  std::optional<Metric> wanted;
  if (on_gpu) wanted = Metric::kGpu;
  if (mode.timing.metric) wanted = metric_of(*mode.timing.metric);
  if (wanted) {
    const auto found = std::ranges::find(timing.metrics, *wanted, &MetricTiming::metric);
    if (found == timing.metrics.end()) {
      timing.unmeasured.push_back(*wanted);
    } else {
      std::rotate(timing.metrics.begin(), found, found + 1);
    }
  }
  if (mode.timer && wanted != Metric::kReported && !timing.find(Metric::kReported)) {
    timing.unmeasured.push_back(Metric::kReported);
  }
}

std::optional<UnevenTimer> uneven_timer_in(const std::vector<SamplePair>& pairs) {
  for (const auto& [reference, candidate] : pairs) {
    if (reference.timer->matches != candidate.timer->matches)
      return UnevenTimer{reference.timer->matches, candidate.timer->matches};
  }
  return std::nullopt;
}

}  // namespace

Timing timing_of(const std::vector<SamplePair>& pairs, const Mode& mode, double alpha,
                 bool on_gpu) {
  const Measurer measurer = {pairs, alpha, mode.timing.threshold};
  Timing timing;
  const auto add = [&](Metric metric, Quantity quantity, const ValueOfSample& value_of) {
    if (auto measured = measurer.measure(metric, quantity, value_of))
      timing.metrics.push_back(std::move(*measured));
  };
  const SamplePair& first = pairs.front();
  if (first.reference.gpu) {
    // A launch that took no measurable time still counts, so that there is always a headline.
    constexpr double kNanosecond = 1e-9;
    add(Metric::kGpu, Quantity::kSeconds, [&](auto& sample) {
      return std::max(sample.gpu->kernel_seconds() + sample.gpu->copy_seconds, kNanosecond);
    });
    add(Metric::kGpuKernels, Quantity::kSeconds,
        [](auto& sample) { return sample.gpu->kernel_seconds(); });
    add(Metric::kGpuCopies, Quantity::kSeconds,
        [](auto& sample) { return sample.gpu->copy_seconds; });
    add(Metric::kSpan, Quantity::kSeconds, [](auto& sample) { return sample.gpu->span_seconds(); });
    timing.kernels = kernel_timings(measurer);
    timing.reference_gpu = fmt::to_string(fmt::join(first.reference.gpu->devices, ", "));
    timing.candidate_gpu = fmt::to_string(fmt::join(first.candidate.gpu->devices, ", "));
  }
  if (mode.timer) {
    add(Metric::kReported, quantity_of(mode.timer->unit),
        [&](auto& sample) { return in_base_unit(sample.timer->sum, mode.timer->unit); });
  }
  add(Metric::kWall, Quantity::kSeconds, &Sample::wall);
  choose_headline(timing, mode, on_gpu || first.reference.gpu);
  if (timing.find(Metric::kReported)) timing.uneven_timer = uneven_timer_in(pairs);
  return timing;
}

bool is_settled(const Timing& timing, double threshold) {
  constexpr double kShareThatMatters = 0.05;
  const Estimate& headline = timing.headline().estimate;
  const MetricTiming* const gpu = timing.find(Metric::kGpu);
  const double total = gpu ? gpu->estimate.reference : 0;
  return is_narrow_enough(headline, threshold) &&
         std::ranges::all_of(timing.kernels, [&](const KernelTiming& kernel) {
           return !kernel.estimate || seconds_of(kernel) < kShareThatMatters * total ||
                  is_narrow_enough(*kernel.estimate, threshold);
         });
}

}  // namespace assay
