#pragma once

#include <optional>

#include "base/names.h"

namespace assay {

enum class Verdict {
  kSkipped,
  kError,
  kReferenceFailed,
  kCandidateFailed,
  kUnstable,
  kMismatch,
  kHiddenOutput,
  kUnproven,
  kBadBaseline,
  kUnexpectedPass,
  kBaselineDrift,
  kKnownFailure,
  kNoBaseline,
  kPass,
};
constexpr auto names_of(Verdict) {
  return names("skipped", "error", "reference-failed", "candidate-failed", "unstable", "mismatch",
               "hidden-output", "unproven", "bad-baseline", "unexpected-pass", "baseline-drift",
               "known-failure", "no-baseline", "pass");
}

// In a mismatch, the side that no longer agrees with the baseline.
enum class Moved { kCandidate, kReference, kBoth };
constexpr auto names_of(Moved) { return names("candidate", "reference", "both"); }

// Where a side failed. A wrong status or a signal is kRun.
enum class Stage { kPrepare, kBuild, kRun, kTimeout, kExpect, kOutput };
constexpr auto names_of(Stage) {
  return names("prepare", "build", "run", "timeout", "expect", "output");
}

enum class Role { kReference, kCandidate };
constexpr auto names_of(Role) { return names("reference", "candidate"); }

// Exit statuses.
inline constexpr int kStatusOk = 0;
inline constexpr int kStatusFailed = 1;
inline constexpr int kStatusTrouble = 2;
inline constexpr int kStatusDrift = 3;

// The flags that change what a verdict costs.
struct Gates {
  bool allow_drift = false;
  bool require_baseline = false;
  std::optional<double> max_slowdown;
  bool fail_on_drift = false;
};

// Whether it has status 1 under any flags.
constexpr bool is_failure(Verdict verdict) {
  switch (verdict) {
    case Verdict::kReferenceFailed:
    case Verdict::kCandidateFailed:
    case Verdict::kUnstable:
    case Verdict::kMismatch:
    case Verdict::kHiddenOutput:
    case Verdict::kUnproven:
    case Verdict::kBadBaseline:
    case Verdict::kUnexpectedPass:
      break;
    case Verdict::kSkipped:
    case Verdict::kError:
    case Verdict::kBaselineDrift:
    case Verdict::kKnownFailure:
    case Verdict::kNoBaseline:
    case Verdict::kPass:
      return false;
  }
  return true;
}

// Whether it rests on an agreement, so that a doubt would make it `unproven`.
constexpr bool can_be_doubted(Verdict verdict) {
  return verdict > Verdict::kUnproven && verdict != Verdict::kKnownFailure;
}

// Whether a compared mode with this verdict lets its benchmark be timed.
constexpr bool allows_timing(Verdict verdict) {
  return verdict == Verdict::kPass || verdict == Verdict::kNoBaseline ||
         verdict == Verdict::kBaselineDrift;
}

// Whether the reference's outputs, in a result with this verdict, may become a baseline.
constexpr bool allows_accepting(Verdict verdict) {
  return allows_timing(verdict) || verdict == Verdict::kBadBaseline ||
         verdict == Verdict::kUnexpectedPass || verdict == Verdict::kKnownFailure;
}

// The verdict's name. Where --max-slowdown failed the result it is "too-slow", and where that flag
// lacked a time it is "not-timed".
constexpr std::string_view verdict_word(Verdict verdict, int status, bool is_too_slow) {
  if (allows_timing(verdict) && status == kStatusTrouble) return "not-timed";
  return is_too_slow ? "too-slow" : name_of(verdict);
}

}  // namespace assay
