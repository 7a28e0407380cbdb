// A rule's `timer` and `timing`.
#pragma once

#include "base/yaml_field.h"
#include "model/timer.h"
#include "rules/rule_keys.h"

namespace assay {

inline const Keys kTimerKeys = {"match", "unit", "from", "until"};
inline const Keys kTimingKeys = {"min_runs",  "max_runs", "max_seconds",
                                 "threshold", "metric",   "of"};

Timer read_timer_rule(const YamlField& field);

// Sets the keys that `field` has, and leaves the others as the outer levels set them.
void merge_timing(const YamlField& field, TimingSpec& timing);

}  // namespace assay
