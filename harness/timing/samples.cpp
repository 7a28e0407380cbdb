#include "timing/samples.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "model/metric_table.h"
#include "timing/speedup.h"

namespace assay {
namespace {

using ValueOfSample = std::function<std::optional<MetricValue>(const Sample&)>;

// Nothing if that cannot be told, as when only device functions differ, which the kernel may or may
// not call.
std::optional<bool> has_sass_changed(const std::string& kernel, const SamplePair& pair) {
  const auto& reference = pair.reference.gpu->code;
  const auto& candidate = pair.candidate.gpu->code;
  if (!reference.contains(kernel) || !candidate.contains(kernel)) return std::nullopt;
  if (reference.at(kernel) == candidate.at(kernel)) return false;
  if (std::ranges::equal(reference.at(kernel), candidate.at(kernel), {}, &KernelCode::own,
                         &KernelCode::own))
    return std::nullopt;
  return true;
}

struct Measurer {
  const std::vector<SamplePair>& pairs;
  double alpha;
  double threshold;

  // Nothing unless every sample has a positive value.
  std::optional<MetricTiming> measure(const Metric& metric, const ValueOfSample& value_of) const {
    MetricTiming timing = {metric};
    Quantity quantity = Quantity::kSeconds;
    for (const SamplePair& pair : pairs) {
      const auto reference = value_of(pair.reference);
      const auto candidate = value_of(pair.candidate);
      if (!reference || !candidate || reference->value <= 0 || candidate->value <= 0)
        return std::nullopt;
      quantity = reference->quantity;
      timing.reference_samples.push_back(reference->value);
      timing.candidate_samples.push_back(candidate->value);
    }
    timing.estimate = estimate_speedup(timing.reference_samples, timing.candidate_samples, quantity,
                                       alpha, threshold);
    return timing;
  }

  // What the kernel used in the run in which its time was the median.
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
    kernel.sass_changed = has_sass_changed(name, pairs.front());
    const auto timing = measure(Metric::kGpuKernels, [&](const Sample& sample) {
      const auto found = sample.gpu->kernels.find(name);
      return MetricValue{found == sample.gpu->kernels.end() ? 0 : found->second.seconds};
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

void choose_headline(Timing& timing, const Mode& mode, bool on_gpu) {
  std::optional<Metric> wanted;
  if (on_gpu) wanted = Metric::kGpu;
  if (mode.timing.metric) wanted = mode.timing.metric;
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
  Timing timing = {.of = mode.timing.of, .threshold = mode.timing.threshold};
  for (const MetricDefinition& row : metric_table()) {
    const auto value_of = [&](const Sample& sample) { return row.read(sample, mode.timer); };
    if (auto measured = measurer.measure(row.metric, value_of))
      timing.metrics.push_back(std::move(*measured));
  }
  const SamplePair& first = pairs.front();
  if (first.reference.gpu) {
    timing.kernels = kernel_timings(measurer);
    timing.reference_gpu = fmt::to_string(fmt::join(first.reference.gpu->devices, ", "));
    timing.candidate_gpu = fmt::to_string(fmt::join(first.candidate.gpu->devices, ", "));
  }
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
