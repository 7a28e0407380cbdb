#include "model/metric_table.h"

#include <algorithm>
#include <functional>

namespace assay {
namespace {

using RuleTimer = std::optional<Timer>;

std::optional<MetricValue> read_reported(const Sample& sample, const RuleTimer& timer) {
  if (!timer || !sample.timer) return std::nullopt;
  const double sum = sample.timer->sum;
  switch (timer->unit) {
    case TimerUnit::kSeconds:
      break;
    case TimerUnit::kMilliseconds:
      return MetricValue{sum / 1e3};
    case TimerUnit::kMicroseconds:
      return MetricValue{sum / 1e6};
    case TimerUnit::kNanoseconds:
      return MetricValue{sum / 1e9};
    case TimerUnit::kTicks:
      return MetricValue{sum, Quantity::kTicks};
    case TimerUnit::kRate:
      return MetricValue{sum, Quantity::kRate};
  }
  return MetricValue{sum};
}

std::optional<MetricValue> read_wall(const Sample& sample, const RuleTimer& /*timer*/) {
  return MetricValue{sample.wall};
}

template <auto kFigure, Quantity kQuantity>
std::optional<MetricValue> read_usage(const Sample& sample, const RuleTimer& /*timer*/) {
  return MetricValue{sample.usage.*kFigure, kQuantity};
}

template <auto kSeconds>
std::optional<MetricValue> read_gpu(const Sample& sample, const RuleTimer& /*timer*/) {
  if (!sample.gpu) return std::nullopt;
  return MetricValue{std::invoke(kSeconds, *sample.gpu)};
}

// A launch that took no measurable time still counts, so that there is always a headline.
double kernel_and_copy_seconds(const GpuActivity& gpu) {
  constexpr double kNanosecond = 1e-9;
  return std::max(gpu.kernel_seconds() + gpu.copy_seconds, kNanosecond);
}

}  // namespace

const std::vector<MetricDefinition>& metric_table() {
  constexpr std::string_view kObservedGpu = "two gpu variants that can be observed";
  constexpr std::string_view kLocalProgram =
      "a launcher that is known to run the program on this machine, or none";
  static const std::vector<MetricDefinition> table = {
      {.metric = Metric::kGpu,
       .in_rules = "gpu",
       .noun = "gpu time",
       .needs = kObservedGpu,
       .read = read_gpu<kernel_and_copy_seconds>},
      {.metric = Metric::kGpuKernels,
       .in_rules = "kernels",
       .noun = "gpu-kernels time",
       .needs = kObservedGpu,
       .read = read_gpu<&GpuActivity::kernel_seconds>},
      // The copies are a part of the GPU's time, and may be a tiny one.
      {.metric = {"gpu-copies"},
       .noun = "gpu-copies time",
       .needs = kObservedGpu,
       .read = read_gpu<&GpuActivity::copy_seconds>,
       .can_contradict_headline = false},
      {.metric = {"span"},
       .in_rules = "span",
       .noun = "span time",
       .needs = "two gpu variants that can be observed, and no 'from-gpu' among the outputs",
       .read = read_gpu<&GpuActivity::span_seconds>},
      {.metric = Metric::kReported,
       .in_rules = "reported",
       .noun = "reported time",
       .needs = "a 'timer' in the rule",
       .read = read_reported},
      {.metric = Metric::kWall,
       .in_rules = "wall",
       .noun = "wall time",
       .read = read_wall,
       .shortest = 0.02},
      {.metric = {"cpu"},
       .in_rules = "cpu",
       .noun = "processor time",
       .needs = kLocalProgram,
       .read = read_usage<&Usage::cpu_seconds, Quantity::kSeconds>,
       .can_contradict_headline = false,
       .shortest = 0.02,
       .is_usage = true},
      {.metric = {"memory"},
       .in_rules = "memory",
       .noun = "peak memory",
       .needs = kLocalProgram,
       .read = read_usage<&Usage::memory_bytes, Quantity::kBytes>,
       .can_contradict_headline = false,
       .is_usage = true},
      {.metric = Metric::kInstructions,
       .in_rules = "instructions",
       .noun = "the count of instructions",
       .needs = "a program that runs on this machine, and either the processor's counter or a "
                "Valgrind under which all its processes come to their end",
       .read = read_usage<&Usage::instructions, Quantity::kInstructions>,
       .is_usage = true},
  };
  return table;
}

MetricDefinition definition_of(const Metric& metric) {
  const auto found = std::ranges::find(metric_table(), metric, &MetricDefinition::metric);
  if (found != metric_table().end()) return *found;
  return {.metric = metric, .in_rules = metric.name, .noun = metric.name};
}

std::vector<std::string> headline_words() {
  std::vector<std::string> words;
  for (const MetricDefinition& row : metric_table()) {
    if (!row.in_rules.empty()) words.emplace_back(row.in_rules);
  }
  return words;
}

Metric headline_named(std::string_view word) {
  const auto found = std::ranges::find(metric_table(), word, &MetricDefinition::in_rules);
  return found == metric_table().end() ? Metric{std::string(word)} : found->metric;
}

}  // namespace assay
