// What a result says beside its verdict about how much it proves.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/names.h"

namespace assay {

enum class WarningKind {
  // The doubts: agreement may mean nothing. The message of each says what to change.
  kUnusedToolchain,
  kSanitizer,
  kEmptiedOutput,
  kOpenScope,
  kWholeLine,
  kSharedFolder,
  kOverflow,
  kDeadField,
  kSameOutput,
  kUncomparedFile,
  kUnseenGpuData,
  // These change no status.
  kSameBinary,
  kSameVariant,
  kDeadStep,
  kDeadPin,
  kThinOutput,
  kOutvoted,
  kTimedRun,
  kGpuUnobserved,
  kShortRuns,
  kNoisy,
  kZeroTimer,
  kUnevenTimer,
  kMetricsDisagree,
  kUnmeasuredMetric,
  kKernel,  // any of `kernel eval`
};
constexpr auto names_of(WarningKind) {
  return names("unused-toolchain", "sanitizer", "emptied-output", "open-scope", "whole-line",
               "shared-folder", "overflow", "dead-field", "same-output", "uncompared-file",
               "unseen-gpu-data", "same-binary", "same-variant", "dead-step", "dead-pin",
               "thin-output", "outvoted", "timed-run", "gpu-unobserved", "short-runs", "noisy",
               "zero-timer", "uneven-timer", "metrics-disagree", "unmeasured-metric", "kernel");
}

constexpr bool is_doubt(WarningKind kind) { return kind < WarningKind::kSameBinary; }

// A rule's `allow`: for each kind of doubt, why it is none.
using Allowances = std::map<WarningKind, std::string>;

struct Warning {
  WarningKind kind = WarningKind::kNoisy;
  std::string message;
  // What must be changed to end it, such as a line of a rule, if a run can have several such. A
  // summary gives the warnings of one kind and subject once, whatever their figures.
  std::string subject;
  std::string allowed;  // the rule's reason, if it allows this doubt

  bool operator==(const Warning&) const = default;
};

inline void add_once(std::vector<Warning>& warnings, const Warning& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

}  // namespace assay
