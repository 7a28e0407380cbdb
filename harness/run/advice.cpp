#include "run/advice.h"

#include "suggest/suggest_benchmark.h"
#include "suggest/suggestion_text.h"

namespace assay {
namespace {

constexpr const char* kCorrectnessMode =
    R"(# Add a mode in which the result shows, or name the file or stream that has it:
modes:
  check:
    run: ./program --small --print-result
    outputs: [stdout, result.txt]
# If words alone are the result, say so with: expect: {min_numbers: 0})";

std::string next_command(const Observation& seen, const Plan& plan) {
  const std::string state = plan.project.state == plan.project.root / ".assay"
                                ? ""
                                : " --state " + shell_quote(plan.project.state.string());
  const std::string name = shell_quote(seen.benchmark) + state;
  std::string sides =
      plan.request.reference ? " --reference " + shell_quote(*plan.request.reference) : "";
  if (seen.candidate && (plan.request.candidates || plan.pairings() > 1))
    sides += " --candidate " + shell_quote(*seen.candidate);
  if (plan.request.against)
    sides = " --reference " + shell_quote(plan.reference().variant.rule_name()) + " --against " +
            shell_quote(*plan.request.against);
  std::string bisect =
      "assay bisect " + shell_quote(label_of(seen.benchmark, seen.mode)) + state + sides;
  if (const auto breach = slowdown_breach(seen, plan.request.gates);
      breach && breach->status == kStatusFailed)
    return bisect + " --slowdown";
  switch (classify(seen)) {
    case Verdict::kError:
    case Verdict::kReferenceFailed:
    case Verdict::kUnexpectedPass:
      return "assay run " + name + sides;
    case Verdict::kCandidateFailed:
    case Verdict::kMismatch:
      return bisect;
    case Verdict::kUnstable:
      return "assay suggest " + name + " --write";
    case Verdict::kHiddenOutput:
      return seen.sides.empty() ? "assay list " + name : "assay explain " + name;
    case Verdict::kBadBaseline:
    case Verdict::kBaselineDrift:
      return "assay baseline review " + name;
    case Verdict::kNoBaseline:
      return seen.candidate && !plan.request.gates.require_baseline
                 ? ""
                 : "assay baseline accept " + name + " --why 'first baseline'";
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
  Advice advice = {next_command(seen, plan)};
  const Verdict verdict = classify(seen);
  if (verdict == Verdict::kUnstable)
    advice.suggestion = steps_for_what_moved(judge.captures(), judge.mode());
  if (verdict == Verdict::kHiddenOutput && seen.hidden->cause != HiddenOutput::Cause::kOpenScope)
    advice.suggestion = kCorrectnessMode;
  return advice;
}

}  // namespace assay
