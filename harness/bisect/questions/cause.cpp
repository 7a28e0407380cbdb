#include <algorithm>
#include <chrono>

#include "base/text.h"
#include "bisect/questions/echo.h"
#include "bisect/questions/questions.h"
#include "bisect/questions/sanitizers.h"
#include "judge/signature/messages.h"
#include "os/interrupt.h"

namespace assay::bisect {
namespace {

std::optional<std::string> flakiness(Prober& prober) {
  const Case& known = prober.known();
  std::vector<Capture> runs = known.candidate_runs;
  if (known.wrong_runs < runs.size())
    return fmt::format("the candidate was wrong in {} of {} runs", known.wrong_runs, runs.size());
  if (known.fault.kind == FaultKind::kHang) return std::nullopt;

  // What goes by the clock agrees with itself within a second.
  prober.builder().bench().lab().wait_until(std::chrono::steady_clock::now() + kRerunDelay);
  const auto again = [&](const Toolchain& side) {
    Capture capture =
        prober.run(side.build, known.mode().run.limits.timeout, side.made().variant.gpu);
    if (capture.failure && capture.failure->blameless)
      throw Unanswered(capture.variant + " " + capture.failure->reason);
    return capture;
  };
  runs.push_back(again(known.candidate));
  for (const Capture& run : runs) {
    const auto moved = known.disagreement(runs.front(), run);
    if (!moved) continue;
    if (known.disagreement(known.reference_run(), again(known.reference)))
      throw Unanswered(
          "the reference disagrees with itself too; 'assay suggest' can find what varies");
    return "two runs of the candidate disagree: " + *moved;
  }
  return std::nullopt;
}

struct RoundingEvidence {
  bool explains = false;
  std::string doubt;  // why it may still be rounding
};

RoundingEvidence weigh_rounding(Prober& prober) {
  const Case& known = prober.known();
  if (known.fault.kind != FaultKind::kMismatch) return {};
  const Capture& candidate = known.candidate_runs.front();
  const auto plain =
      check(known.expected.first, candidate, known.mode().check, {&known.policy()}).comparison;
  if (!plain || plain->difference != Difference::kNumeric) return {};

  Expectation measured = known.expected;
  if (!measured.rounding)
    measured.rounding = measure_rounding(prober.builder().bench(), known.reference.build,
                                         known.mode(), known.reference_run());
  const Check checked = measured.check(candidate, {.kind = PolicyKind::kRounding});
  if (checked.agreement() == Agreement::kAgrees) return {true};
  if (!checked.comparison || !checked.comparison->rounding) return {};
  const RoundingFigures& figures = *checked.comparison->rounding;
  if (!figures.measured) return {false, "rounding, whose effect could not be measured"};
  if (figures.uncertain == 0) return {};
  return {false, fmt::format("rounding, which alone destroys {} of the numbers that differ",
                             figures.uncertain)};
}

CauseAnswer cause_of_failed_build(const Build& build) {
  if (const BuildMessage message = message_of_build(ProbeBuilder::log_of(build)); message.is_crash)
    return {Cause::kToolchain, one_line("the compiler itself failed: " + message.text, 300)};
  throw Unanswered("nothing can be run, and the compiler may be right to refuse the source");
}

}  // namespace

void refuse_echoed_toolchain(Prober& prober) {
  const Case& known = prober.known();
  if (known.fault.kind != FaultKind::kMismatch) return;
  const auto comparison =
      known.expected.check(known.candidate_runs.front(), known.policy()).comparison;
  if (!comparison || !comparison->first) return;
  const std::string expected = comparison->first->expected.value_or("");
  const std::string actual = comparison->first->actual.value_or("");
  if (!echo_their_toolchains({expected, known.reference.recipe.env},
                             {actual, known.candidate.recipe.env}))
    return;
  const Plan& plan = prober.builder().plan();
  throw Unanswered(fmt::format(
      "where the sides first differ, the program only prints its toolchain (\"{}\" against "
      "\"{}\"). Mask that line and run again; next: {}",
      one_line(trim(expected), 60), one_line(trim(actual), 60),
      plan.project.command("suggest " + shell_quote(prober.builder().benchmark().name) +
                           plan.reference_flag())));
}

CauseAnswer find_cause(Prober& prober) {
  const Case& known = prober.known();
  if (known.fault.kind == FaultKind::kSlowdown)
    throw Unanswered("its causes are those of a wrong result, not of a slow one");
  if (known.fault.kind == FaultKind::kBuild) return cause_of_failed_build(known.candidate.made());
  if (const auto evidence = flakiness(prober)) return {Cause::kFlaky, *evidence};

  prober.show("cause: under the sanitizers");
  const Sanitized sanitized = run_sanitizers(prober);
  prober.show("cause: under other rounding directions");
  const auto [rounds, doubt] = weigh_rounding(prober);
  if (sanitized.report)
    return {
        Cause::kUndefinedBehaviour,
        *sanitized.report + (rounds ? "; but rounding alone could explain the differences" : "")};
  if (rounds)
    return {Cause::kRounding,
            "every difference is within what rounding alone does to the reference"};
  refuse_echoed_toolchain(prober);
  // Even a word or a checksum may hang on the last bit of a number.
  const bool device_may_round =
      known.reference.recipe.variant.gpu || (known.candidate.recipe.variant.gpu && !doubt.empty());
  if (known.fault.kind == FaultKind::kMismatch && device_may_round)
    throw Unanswered(
        "the candidate repeats itself, but rounding on the device was not measured, and may "
        "explain the difference");
  if (sanitized.clean.empty())
    throw Unanswered("no sanitizer could check the program: " + sanitized.problem);
  if (known.spans_revisions())
    throw Unanswered(
        "the candidate repeats itself and no sanitizer reports it, but the sides are different "
        "revisions, so the source may well be at fault");
  Words open = {"aliasing", "uninitialized reads", "data races"};
  if (known.candidate.recipe.variant.gpu) open.emplace_back("faults in device code");
  if (!doubt.empty()) open.push_back(doubt);
  return {Cause::kToolchain,
          fmt::format("the candidate repeats itself, and {} found nothing{}. That is no proof; not "
                      "ruled out are {}",
                      join(sanitized.clean, " and "),
                      sanitized.problem.empty() ? "" : " (but " + sanitized.problem + ")",
                      join(open, ", "))};
}

}  // namespace assay::bisect
