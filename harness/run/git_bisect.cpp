#include "run/git_bisect.h"

#include <algorithm>

#include "model/run_status.h"

namespace assay {
namespace {

int git_status_of(const Result& result, BadCommit sought) {
  const bool is_sought_build_failure =
      sought == BadCommit::kBuild && result.failure && result.failure->command == Stage::kBuild;
  const int wrong_answer = sought == BadCommit::kRun ? kGitBad : kGitGood;
  switch (result.verdict) {
    case Verdict::kCandidateFailed:
      if (result.failed_before_run()) return is_sought_build_failure ? kGitBad : kGitSkip;
      return wrong_answer;
    case Verdict::kMismatch:
      return wrong_answer;
    case Verdict::kReferenceFailed:
      return !result.candidate && is_sought_build_failure ? kGitBad : kGitSkip;
    case Verdict::kBaselineDrift:
      if (!result.candidate) return wrong_answer;
      [[fallthrough]];
    case Verdict::kNoBaseline:
    case Verdict::kPass:
      if (result.status == kStatusTrouble ||
          (!result.candidate && result.verdict == Verdict::kNoBaseline))
        return kGitSkip;
      return result.is_too_slow ? wrong_answer : kGitGood;
    case Verdict::kUnexpectedPass:
    case Verdict::kKnownFailure:
      return kGitGood;
    case Verdict::kBadBaseline:
      return result.candidate ? kGitGood : kGitSkip;
    case Verdict::kSkipped:
    case Verdict::kError:
    case Verdict::kUnstable:
    case Verdict::kHiddenOutput:
    case Verdict::kUnproven:
      break;
  }
  return kGitSkip;
}

}  // namespace

int git_bisect_status(const Report& report, BadCommit sought) {
  bool any_good = false;
  bool any_unknown = false;
  for (const Result& result : report.results) {
    // What a rule skips is no part of the question, but a toolchain that is unavailable is.
    if (result.verdict == Verdict::kSkipped) continue;
    const int status = git_status_of(result, sought);
    if (status == kGitBad) return kGitBad;
    (status == kGitGood ? any_good : any_unknown) = true;
  }
  const auto was_judged = [&](const std::string& candidate) {
    return std::ranges::any_of(report.results, [&](const Result& result) {
      return result.candidate == candidate && result.verdict != Verdict::kSkipped;
    });
  };
  return any_good && !any_unknown && !trouble_with_run(report) &&
                 std::ranges::all_of(report.candidates, was_judged)
             ? kGitGood
             : kGitSkip;
}

}  // namespace assay
