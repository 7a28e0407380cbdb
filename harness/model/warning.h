// Warnings tell the user how much a result proves. Some kinds are doubts, which turn an agreement
// into the verdict `unproven` unless the rule allows them. docs/reference/warnings.md explains each
// kind.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/names.h"

namespace assay {

enum class WarningKind {
  // The doubts come first; is_doubt() relies on that. The message of each says what to change.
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
  // The other kinds change neither the verdict nor the exit status.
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
  kKernel,  // any warning of `assay kernel eval`
};
constexpr auto names_of(WarningKind) {
  return names("unused-toolchain", "sanitizer", "emptied-output", "open-scope", "whole-line",
               "shared-folder", "overflow", "dead-field", "same-output", "uncompared-file",
               "unseen-gpu-data", "same-binary", "same-variant", "dead-step", "dead-pin",
               "thin-output", "outvoted", "timed-run", "gpu-unobserved", "short-runs", "noisy",
               "zero-timer", "uneven-timer", "metrics-disagree", "unmeasured-metric", "kernel");
}

constexpr bool is_doubt(WarningKind kind) { return kind < WarningKind::kSameBinary; }

// A rule's `allow`: for each kind of doubt that it allows, the reason why it is harmless.
using Allowances = std::map<WarningKind, std::string>;

struct Warning {
  WarningKind kind = WarningKind::kNoisy;
  std::string message;
  // What the warning is about, such as a line of a rule, if a run can have several warnings of this
  // kind. A summary shows those of one kind and subject once, even if their messages differ.
  std::string subject;
  std::string allowed;  // the rule's reason, if it allows this doubt

  bool operator==(const Warning&) const = default;
};

inline void add_once(std::vector<Warning>& warnings, const Warning& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

// The first doubt that the rule does not allow. Null if there is none.
inline const Warning* open_doubt(const std::vector<Warning>& warnings) {
  const auto doubt = std::ranges::find_if(
      warnings, [](const Warning& one) { return is_doubt(one.kind) && one.allowed.empty(); });
  return doubt == warnings.end() ? nullptr : &*doubt;
}

}  // namespace assay
