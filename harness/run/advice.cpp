#include "run/advice.h"

#include <algorithm>

#include "model/signature.h"
#include "suggest/suggest_benchmark.h"
#include "suggest/suggestion_text.h"

namespace assay {
namespace {

constexpr const char* kCorrectnessMode =
    R"(# Add a mode in which the result shows, or name the file or stream that has it:
modes:
  check:
    run: ./program --small --print-result
    outputs: [stdout, stderr, result.txt]
# If words alone are the result, say so with: expect: {min_numbers: 0})";

constexpr const char* kChecksItself =
    R"(# If the result is words, or a test checks itself and shows that by its status, say so:
expect: {min_numbers: 0}
# Otherwise name the file that has the result, or add a mode that prints it:
#   outputs: [stdout, result.txt])";

constexpr const char* kCompareCopies =
    R"(# Compare all that the program copies from the GPU, with no change to it:
outputs: [stdout, from-gpu]
# For a tolerance, give the elements: {file: from-gpu, format: float32})";

bool could_add_from_gpu(const Observation& seen, const Mode& mode, const Plan& plan) {
  return mode.is_compared() && !has_from_gpu(mode.check.outputs) &&
         std::ranges::all_of(plan.sides, [&](const Side& side) {
           return side.variant.gpu || (!side.is_reference() && side.variant.name != seen.candidate);
         });
}

std::string how_to_show(const Observation& seen, const Mode& mode, const Plan& plan) {
  if (seen.hidden->cause == HiddenOutput::Cause::kOpenScope) return "";
  if (could_add_from_gpu(seen, mode, plan)) return kCompareCopies;
  const bool steps_hid_nothing = std::ranges::all_of(
      seen.steps, [](const StepUse& step) { return step.reference_lines == 0; });
  return mode.is_compared() && steps_hid_nothing && !mode.check.expect.min_numbers
             ? kChecksItself
             : kCorrectnessMode;
}

// The flags by which another command gets this result's sides.
std::string side_flags(const Observation& seen, const Plan& plan) {
  if (plan.request.against) {
    return " --reference " + shell_quote(plan.reference().variant.rule_name()) + " --against " +
           shell_quote(*plan.request.against);
  }
  const bool names_candidate = seen.candidate && (plan.request.candidates || plan.pairings() > 1);
  return plan.reference_flag() +
         (names_candidate ? " --candidate " + shell_quote(*seen.candidate) : "");
}

// Empty if there is nothing to do.
std::string next_arguments(const Observation& seen, const Plan& plan) {
  const std::string name = shell_quote(seen.benchmark);
  const std::string label = shell_quote(label_of(seen.benchmark, seen.mode));
  if (const auto breach = slowdown_breach(seen, plan.request.gates);
      breach && breach->status == kStatusFailed)
    return "bisect " + label + side_flags(seen, plan) + " --slowdown";
  switch (classify(seen)) {
    case Verdict::kError:
    case Verdict::kReferenceFailed:
    case Verdict::kUnproven:
    case Verdict::kUnexpectedPass:
      return "run " + name + side_flags(seen, plan);
    case Verdict::kCandidateFailed:
      // A search tells little about an error that the compiler has already named.
      if (seen.candidate_failure->is_build_failure() &&
          !seen.candidate_signature.starts_with(kCompilerCrash))
        return fmt::format("reproduce {} --variant {}{}", label, shell_quote(*seen.candidate),
                           plan.reference_flag());
      [[fallthrough]];
    case Verdict::kMismatch:
      return "bisect " + label + side_flags(seen, plan);
    case Verdict::kUnstable:
      return "suggest " + name + plan.reference_flag() + " --write";
    case Verdict::kHiddenOutput:
      return (seen.sides.empty() ? "list " : "explain ") + name;
    case Verdict::kBadBaseline:
    case Verdict::kBaselineDrift:
      return "baseline review " + name;
    case Verdict::kNoBaseline:
      if (seen.candidate && !plan.request.gates.require_baseline) break;
      return "baseline accept " + name + " --why 'first baseline'";
    case Verdict::kSkipped:
    case Verdict::kKnownFailure:
    case Verdict::kPass:
      break;
  }
  return "";
}

// From the two runs of the reference that disagreed, and never from a candidate's.
std::string steps_for_what_moved(const ModeCaptures& captures, const Mode& mode) {
  const Suggestion suggestion = suggest_from_captures(mode, {captures.reference, *captures.rerun});
  return suggestion.steps.empty() ? "" : printable(suggestion_yaml(suggestion));
}

}  // namespace

Advice advice_for(const Observation& seen, const ModeJudge& judge, const Plan& plan) {
  Advice advice;
  if (const std::string next = next_arguments(seen, plan); !next.empty())
    advice.next = plan.project.command(next);
  for (const Side& side : plan.sides) {
    const std::string& variant = side.variant.name;
    if (std::ranges::count(seen.sides, variant, &Reproduction::variant) == 0) continue;
    advice.reproduce[variant] = plan.project.command(
        fmt::format("reproduce {} --variant {}{}", shell_quote(label_of(seen.benchmark, seen.mode)),
                    shell_quote(variant), plan.reference_flag()));
  }
  const Verdict verdict = classify(seen);
  if (verdict == Verdict::kUnstable)
    advice.suggestion = steps_for_what_moved(judge.captures(), judge.mode());
  if (verdict == Verdict::kHiddenOutput) advice.suggestion = how_to_show(seen, judge.mode(), plan);
  return advice;
}

}  // namespace assay
