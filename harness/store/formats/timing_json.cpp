#include "store/formats/timing_json.h"

#include <algorithm>

#include "base/json_writing.h"
#include "model/metric_table.h"

namespace assay {
namespace {

Estimate read_estimate(const JsonReader& json, const char* reference, const char* candidate) {
  const Estimate estimate = {.speedup = json.at("speedup").number(),
                             .low = json.at("low").number(),
                             .high = json.at("high").number(),
                             .change = json.at("change").choice<Change>(),
                             .reference = json.at(reference).number(),
                             .candidate = json.at(candidate).number()};
  if (estimate.speedup <= 0) json.at("speedup").refuse("must be more than 0");
  if (estimate.low > estimate.high) json.at("low").refuse("must not be above 'high'");
  return estimate;
}

// Any name will do, since a later release may have stored it. Reports print it as it is.
Metric read_metric_name(const JsonReader& json) {
  constexpr size_t kLongest = 40;
  const std::string name = json.text();
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '-'; };
  if (name.empty() || name.size() > kLongest || !std::ranges::all_of(name, is_plain))
    json.refuse("must be the name of a metric, such as 'wall'");
  return {name};
}

Json metric_json(const MetricTiming& timing) {
  Json json = {{"metric", name_of(timing.metric)}, {"quantity", name_of(timing.estimate.quantity)}};
  json.update(estimate_json(timing.estimate));
  json["reference"] = json_figure(timing.estimate.reference);
  json["candidate"] = json_figure(timing.estimate.candidate);
  json["reference_samples"] = json_list(timing.reference_samples, json_figure);
  json["candidate_samples"] = json_list(timing.candidate_samples, json_figure);
  return json;
}

MetricTiming read_metric(const JsonReader& json) {
  MetricTiming timing = {.metric = read_metric_name(json.at("metric")),
                         .estimate = read_estimate(json, "reference", "candidate"),
                         .reference_samples = json.list("reference_samples", &JsonReader::number),
                         .candidate_samples = json.list("candidate_samples", &JsonReader::number)};
  timing.estimate.quantity = json.at("quantity").choice<Quantity>();
  if (timing.reference_samples.size() != timing.candidate_samples.size()) {
    json.refuse("must have as many samples of the reference as of the candidate");
  }
  return timing;
}

Json kernel_use_json(const std::optional<KernelUse>& use) {
  if (!use) return nullptr;
  return {{"launches", use->launches},
          {"seconds", json_figure(use->seconds)},
          {"registers", use->registers},
          {"local_bytes", use->local_bytes}};
}

KernelUse read_kernel_use(const JsonReader& json) {
  return {.launches = json.at("launches").count(),
          .seconds = json.at("seconds").number(),
          .registers = static_cast<uint32_t>(json.at("registers").count(UINT32_MAX)),
          .local_bytes = static_cast<uint32_t>(json.at("local_bytes").count(UINT32_MAX))};
}

Json kernel_timing_json(const KernelTiming& kernel) {
  Json json = {{"name", kernel.name}};
  json.update(estimate_json(kernel.estimate));
  if (kernel.estimate) {
    json["reference_seconds"] = json_figure(kernel.estimate->reference);
    json["candidate_seconds"] = json_figure(kernel.estimate->candidate);
  }
  json["reference"] = kernel_use_json(kernel.reference);
  json["candidate"] = kernel_use_json(kernel.candidate);
  if (kernel.sass_changed) json["sass_changed"] = *kernel.sass_changed;
  return json;
}

KernelTiming read_kernel_timing(const JsonReader& json) {
  KernelTiming kernel = {.name = json.at("name").text(),
                         .reference = json.optional("reference", read_kernel_use),
                         .candidate = json.optional("candidate", read_kernel_use),
                         .sass_changed = json.optional("sass_changed", &JsonReader::flag)};
  if (json.find("speedup")) {
    kernel.estimate = read_estimate(json, "reference_seconds", "candidate_seconds");
  }
  return kernel;
}

}  // namespace

Json estimate_json(const std::optional<Estimate>& estimate) {
  if (!estimate) {
    return {{"speedup", nullptr}, {"low", nullptr}, {"high", nullptr}, {"change", nullptr}};
  }
  return {{"speedup", json_figure(estimate->speedup)},
          {"low", json_figure(estimate->low)},
          {"high", json_figure(estimate->high)},
          {"change", name_of(estimate->change)}};
}

Json to_json(const Timing& timing) {
  const MetricTiming& headline = timing.headline();
  const auto seconds = [&](double value) {
    return headline.estimate.quantity == Quantity::kSeconds ? Json(json_figure(value)) : Json();
  };
  Json json = {{"metric", definition_of(headline.metric).in_rules}};
  json.update(estimate_json(headline.estimate));
  json["samples"] = headline.reference_samples.size();
  json["reference_seconds"] = seconds(headline.estimate.reference);
  json["candidate_seconds"] = seconds(headline.estimate.candidate);
  json["kernels"] = json_list(timing.kernels, kernel_timing_json);
  json["metrics"] = json_list(timing.metrics, metric_json);
  json["unmeasured"] =
      json_list(timing.unmeasured, [](const Metric& metric) { return metric.name; });
  if (timing.of != Timed::kRun) json["of"] = name_of(timing.of);
  if (timing.threshold != Timing().threshold) json["threshold"] = timing.threshold;
  if (!timing.reference_gpu.empty()) json["reference_gpu"] = timing.reference_gpu;
  if (!timing.candidate_gpu.empty()) json["candidate_gpu"] = timing.candidate_gpu;
  return json;
}

Timing read_timing(const JsonReader& json) {
  Timing timing = {json.list("metrics", read_metric), json.list("kernels", read_kernel_timing)};
  if (timing.metrics.empty()) json.refuse("must have at least one entry in 'metrics'");
  timing.unmeasured = json.list("unmeasured", read_metric_name);
  timing.of = json.optional("of", &JsonReader::choice<Timed>).value_or(timing.of);
  timing.threshold = json.optional("threshold", &JsonReader::number).value_or(timing.threshold);
  timing.reference_gpu = json.optional("reference_gpu", &JsonReader::text).value_or("");
  timing.candidate_gpu = json.optional("candidate_gpu", &JsonReader::text).value_or("");
  return timing;
}

}  // namespace assay
