// What a result says beside its verdict about how much it proves.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/names.h"

namespace assay {

enum class WarningKind {
  kSameBinary,
  kSameVariant,
  kSameOutput,
  kDeadStep,
  kThinOutput,
  kEmptiedOutput,
  kOpenScope,
  kWholeLine,
  kOverflow,
  kSanitizer,
  kOutvoted,
  kSharedFolder,
  kTimedRun,
  kGpuUnobserved,
  kShortRuns,
  kNoisy,
  kZeroTimer,
  kUnevenTimer,
  kMetricsDisagree,
  kUnmeasuredMetric,
};
constexpr auto names_of(WarningKind) {
  return names("same-binary", "same-variant", "same-output", "dead-step", "thin-output",
               "emptied-output", "open-scope", "whole-line", "overflow", "sanitizer", "outvoted",
               "shared-folder", "timed-run", "gpu-unobserved", "short-runs", "noisy", "zero-timer",
               "uneven-timer", "metrics-disagree", "unmeasured-metric");
}

struct Warning {
  WarningKind kind = WarningKind::kNoisy;
  std::string message;
  // What must be changed to end it, such as a line of a rule, if a run can have several such. A
  // summary gives the warnings of one kind and subject once, whatever their figures.
  std::string subject;

  bool operator==(const Warning&) const = default;
};

inline void add_once(std::vector<Warning>& warnings, const Warning& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

}  // namespace assay
