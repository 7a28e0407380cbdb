// The verdict of a result, the exit statuses, and what follows from a verdict.
// docs/reference/verdicts.md has the full conditions, and judge/classify.cpp applies them.
#pragma once

#include <optional>

#include "base/names.h"

namespace assay {

// The first verdict that applies is given. can_be_doubted() relies on this order.
enum class Verdict {
  kSkipped,          // the mode was not run for these variants
  kError,            // assay could not judge the result, and blames neither side
  kReferenceFailed,  // the reference did not build or run, or broke `expect`
  kCandidateFailed,  // the same for the candidate
  kUnstable,         // the reference disagrees with a second run of itself
  kMismatch,         // the sides disagree
  kHiddenOutput,     // the sides agree, but too little was left to compare
  kUnproven,         // the sides agree, but there is a doubt; see model/warning.h
  kBadBaseline,      // the baseline or the golden file cannot be read
  kUnexpectedPass,   // a pinned candidate agrees
  kBaselineDrift,    // the sides agree with each other, but not with the baseline
  kKnownFailure,     // the candidate failed as its pin says
  kNoBaseline,       // the sides agree, and no baseline is saved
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

// Where a side failed. kRun is a wrong exit status or a signal, kExpect is anything else that
// `expect` asks for, and kOutput is an output that is missing, too large or unreadable.
enum class Stage { kPrepare, kBuild, kRun, kTimeout, kExpect, kOutput };
constexpr auto names_of(Stage) {
  return names("prepare", "build", "run", "timeout", "expect", "output");
}

enum class Role { kReference, kCandidate };
constexpr auto names_of(Role) { return names("reference", "candidate"); }

// The exit statuses. Trouble means that assay could not do its job, as with bad rules or a full
// disk.
inline constexpr int kStatusOk = 0;
inline constexpr int kStatusFailed = 1;
inline constexpr int kStatusTrouble = 2;
inline constexpr int kStatusDrift = 3;

// The flags of `assay run` that change the exit status of a result.
struct Gates {
  bool allow_drift = false;            // drift has status 0
  bool require_baseline = false;       // `no-baseline` has status 1
  std::optional<double> max_slowdown;  // a candidate that is slower by more has status 1
  bool fail_on_drift = false;          // drift has status 1
};

// Whether the verdict has status 1 whatever the Gates say.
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

// Whether the verdict rests on the sides' agreement, so that a doubt would make it `unproven`.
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

// The word that reports show for a result. It is the verdict's name, or "too-slow" if
// --max-slowdown failed the result, or "not-timed" if that flag had no time to check.
constexpr std::string_view verdict_word(Verdict verdict, int status, bool is_too_slow) {
  if (allows_timing(verdict) && status == kStatusTrouble) return "not-timed";
  return is_too_slow ? "too-slow" : name_of(verdict);
}

}  // namespace assay
