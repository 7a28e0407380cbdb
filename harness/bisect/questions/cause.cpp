#include <algorithm>
#include <chrono>
#include <set>

#include "base/text.h"
#include "bisect/questions/echo.h"
#include "bisect/questions/questions.h"
#include "bisect/questions/sanitizers.h"
#include "judge/signature/messages.h"
#include "os/interrupt.h"

namespace assay::bisect {
namespace {

// The evidence, if the candidate's one build gives different results from run to run.
std::optional<std::string> flakiness(Prober& prober) {
  const ReproducedFault& known = prober.known();
  std::vector<Capture> runs = known.candidate_runs;
  if (known.wrong_runs < runs.size())
    return fmt::format("the candidate was wrong in {} of {} runs", known.wrong_runs, runs.size());
  if (known.fault.kind == FaultKind::kHang) return std::nullopt;

  // A program that goes by the clock agrees with itself within one second.
  prober.builder().bench().lab().wait_until(known.ran_at + kRerunDelay);
  const auto again = [&](const BuiltSide& side) {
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

RoundingEvidence rounding_evidence(Prober& prober) {
  const ReproducedFault& known = prober.known();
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

bool may_assume_strict_aliasing(Prober& prober) {
  return std::ranges::any_of(prober.known().candidate.records, [](const Record& record) {
    const Words words = record.compiler + record.options;
    const auto level = std::find_if(words.rbegin(), words.rend(),
                                    [](auto& word) { return word.starts_with("-O"); });
    return !record.is_link() && std::ranges::count(words, "-fno-strict-aliasing") == 0 &&
           (level == words.rend() || *level != "-O0");
  });
}

// Goes by the names of the functions that the side's linked programs import.
bool may_start_threads(const BuiltSide& side) {
  return std::ranges::any_of(side.records, [&](const Record& record) {
    const fs::path program = replace_all(record.output, kWork, side.made().parent.string());
    if (!record.is_link()) return false;
    if (!is_present(program)) return true;
    const std::string bytes = read_file(program, kLargestObject);
    return std::ranges::any_of(std::array{"pthread_create", "thrd_create", "_M_start_thread",
                                          "GOMP_", "__kmpc_", "libtbb"},
                               [&](const char* name) { return contains(bytes, name); });
  });
}

CauseAnswer cause_of_failed_build(const Build& build) {
  if (const BuildMessage message = message_of_build(ProbeBuilder::log_of(build)); message.is_crash)
    return {Cause::kToolchain, one_line("the compiler itself failed: " + message.text, 300)};
  throw Unanswered("nothing can be run, and the compiler may be right to refuse the source");
}

}  // namespace

void refuse_echoed_toolchain(Prober& prober) {
  const ReproducedFault& known = prober.known();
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

std::optional<std::string> nondeterministic_build(Prober& prober) {
  // Two builds by a nondeterministic compiler often agree by chance.
  constexpr size_t kBuilds = 3;
  constexpr size_t kBuildsIfCodeVaries = 10;
  const ReproducedFault& known = prober.known();
  const std::string& first = known.candidate.made().executables;
  if (known.candidate_runs.empty() || known.wrong_runs < known.candidate_runs.size() ||
      first.empty())
    return std::nullopt;
  std::set<std::string> codes = {first};
  for (size_t builds = 1; builds < (codes.size() > 1 ? kBuildsIfCodeVaries : kBuilds); ++builds) {
    Recipe recipe = known.candidate.recipe;
    if (!recipe.store.empty()) recipe.store = prober.builder().new_path("store");
    const BuildRef build = prober.build(recipe);
    if (build->made().failure || !codes.insert(build->made().executables).second) continue;
    const Capture run = prober.run(build, known.mode().run.limits.timeout, recipe.variant.gpu);
    if (run.failure && run.failure->blameless) continue;
    if (const auto moved = known.disagreement(known.candidate_runs.front(), run))
      return "two builds by the candidate have different code, and give different results: " +
             *moved;
  }
  return std::nullopt;
}

CauseAnswer find_cause(Prober& prober,
                       const std::function<std::optional<std::string>()>& varying_builds) {
  const ReproducedFault& known = prober.known();
  if (known.fault.kind == FaultKind::kSlowdown)
    throw Unanswered("its causes are those of a wrong result, not of a slow one");
  if (known.fault.kind == FaultKind::kBuild) return cause_of_failed_build(known.candidate.made());
  if (const auto evidence = flakiness(prober)) return {Cause::kFlaky, *evidence};

  prober.show("cause: under the sanitizers");
  const SanitizerOutcome sanitized = run_sanitizers(prober);
  if (const auto evidence = sanitized.report ? std::nullopt : varying_builds())
    return {Cause::kNondeterministicBuild, *evidence};
  prober.show("cause: under other rounding directions");
  const auto [rounds, doubt] = rounding_evidence(prober);
  if (sanitized.report)
    return {Cause::kUndefinedBehaviour,
            *sanitized.report +
                (sanitized.is_from_candidates_compiler
                     ? "; only the candidate's build shows it, so its compiler may have caused it"
                     : "") +
                (rounds ? "; but rounding alone could explain the differences" : ""),
            !sanitized.is_from_candidates_compiler};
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
  if (have_same_executables(known.reference_run(), known.candidate_runs.front()))
    throw Unanswered(
        "both sides built the same executables, so it comes from how they are run or what they "
        "load; 'flag' tells which");
  if (sanitized.clean.empty())
    throw Unanswered("no sanitizer could check the program: " + sanitized.problem);
  if (known.spans_revisions())
    throw Unanswered(
        "the candidate repeats itself and no sanitizer reports it, but the sides are different "
        "revisions, so the source may well be at fault");
  Words open = {"uninitialized reads"};
  if (may_assume_strict_aliasing(prober)) open.insert(open.begin(), "aliasing");
  if (may_start_threads(known.candidate)) open.emplace_back("data races");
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
