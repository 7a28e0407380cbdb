// All that assay knows of each metric. Rules, sampling, warnings and reports read it from here, so
// a new metric is one more row.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/metric.h"
#include "model/sample.h"
#include "model/timer.h"

namespace assay {

struct MetricValue {
  double value = 0;
  Quantity quantity = Quantity::kSeconds;
};

// One row of the table.
struct MetricDefinition {
  Metric metric;
  std::string_view in_rules;  // the value of `timing.metric`; empty if it cannot be the headline
  std::string_view noun;      // for a sentence: "wall time"
  std::string_view needs;     // what the user must supply, if it was not measured

  // Nothing if the sample lacks it. `timer` is the rule's.
  std::optional<MetricValue> (*read)(const Sample& sample,
                                     const std::optional<Timer>& timer) = nullptr;

  // Whether a slowdown by this metric is worth a warning when the headline shows none.
  bool can_contradict_headline = true;
  // If a value is below this many seconds, much of it went to starting the process.
  double shortest = 0;
  bool is_usage = false;  // it is read from a Usage, and shown briefly unless it is the headline
};

// The rows, in the order in which reports show them. By default the headline is the first metric
// that was measured.
const std::vector<MetricDefinition>& metric_table();

// A metric that has no row gets one that is made from its name and has no `read`. The result may
// point into `metric`.
MetricDefinition definition_of(const Metric& metric);

// The values of `timing.metric` and of --metric.
std::vector<std::string> headline_words();
// The metric that one of those words stands for.
Metric headline_named(std::string_view word);

}  // namespace assay
