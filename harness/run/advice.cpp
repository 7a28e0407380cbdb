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

std::string next_command(const Result& result, const Plan& plan) {
  const std::string state = plan.project.state == plan.project.root / ".assay"
                                ? ""
                                : " --state " + shell_quote(plan.project.state.string());
  const std::string name = shell_quote(result.benchmark) + state;
  std::string sides =
      plan.request.reference ? " --reference " + shell_quote(*plan.request.reference) : "";
  if (result.candidate && (plan.request.candidates || plan.slots() > 1))
    sides += " --candidate " + shell_quote(*result.candidate);
  switch (result.verdict) {
    case Verdict::kReferenceFailed:
    case Verdict::kCandidateFailed:
    case Verdict::kMismatch:
    case Verdict::kUnexpectedPass:
      return "assay run " + name + sides;
    case Verdict::kUnstable:
      return "assay suggest " + name + " --write";
    case Verdict::kHiddenOutput:
      return result.sides.empty() ? "assay list " + name : "assay explain " + name;
    case Verdict::kBadBaseline:
    case Verdict::kBaselineDrift:
      return "assay baseline review " + name;
    case Verdict::kNoBaseline:
      return result.candidate && !plan.request.gates.require_baseline
                 ? ""
                 : "assay baseline accept " + name + " --why 'first baseline'";
    default:
      return "";
  }
}

// From the two runs of the reference that disagreed, and never from a candidate's.
std::string steps_for_what_moved(const ModeCaptures& captures, const Mode& mode) {
  const Suggestion suggestion = suggest_from_captures(mode, {captures.reference, *captures.rerun});
  return suggestion.steps.empty() ? "" : printable(suggestion_yaml(suggestion));
}

}  // namespace

void add_advice(Result& result, const ResultContext& context) {
  result.next = next_command(result, context.plan);
  if (result.verdict == Verdict::kUnstable)
    result.suggestion = steps_for_what_moved(*context.captures, context.mode);
  if (result.verdict == Verdict::kHiddenOutput && !contains(result.reason, "scope"))
    result.suggestion = kCorrectnessMode;
}

}  // namespace assay
