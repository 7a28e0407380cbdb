#include "judge/inspection.h"

#include <algorithm>

#include "compare/survey.h"
#include "execute/logs.h"
#include "execute/trouble.h"
#include "judge/compare_outputs.h"
#include "judge/expectations.h"
#include "os/process.h"
#include "store/outputs.h"

namespace assay {
namespace {

std::optional<std::string> wrong_exit(const Capture& capture, const ExpectSpec& expect) {
  if (!capture.exit_status || matching_exit(capture, expect)) return std::nullopt;
  const int status = *capture.exit_status;
  const std::string actual = capture.signalled ? "died of " + signal_name(status - kSignalStatus)
                                               : describe_exit_status(status);
  std::vector<std::string> wanted;
  wanted.reserve(expect.exits.size());
  for (const auto& [code, by_signal] : expect.exits)
    wanted.push_back(by_signal ? signal_name(code - kSignalStatus) : std::to_string(code));
  if (std::ranges::all_of(expect.exits, &ExpectedExit::by_signal))
    return fmt::format("{}, where it must die of {}", actual, join(wanted, " or "));
  if (expect.exits == ExpectSpec().exits || capture.signalled) return actual;
  return fmt::format("{}, not {}", actual, join(wanted, " or "));
}

std::optional<Failure> broken_expectation(const Capture& capture, const CheckSpec& spec) {
  const ExpectSpec& expect = spec.expect;
  if (capture.failure && capture.failure->blameless) return capture.failure;
  if (auto wrong = wrong_exit(capture, expect)) {
    const Failure failure = {*wrong, log_of(capture)};
    // A full disk makes a program give up, but sends it no signal.
    return is_signal_status(*capture.exit_status) ? failure : excused_by_log(failure);
  }
  if (capture.failure) return excused_by_log(*capture.failure);
  for (const OutputRule& rule : spec.outputs) {
    if (rule.file == kFromGpu && capture.skipped_from_gpu) continue;
    // Only after the rule has changed: a run fails at once if it leaves an output missing.
    const bool is_new_glob =
        is_glob(rule.file) && std::ranges::count(capture.globs, rule.file) == 0;
    if (is_new_glob || std::ranges::none_of(capture.outputs.files,
                                            [&](auto& file) { return rule.declares(file.name); }))
      return Failure{.reason = fmt::format("has no stored output '{}'; run it again", rule.file),
                     .blameless = true};
  }

  ExpectationCheck check(expect);
  for (const OutputFile& file : capture.outputs.files) {
    if (!check.needs_more()) break;
    const Format format = spec.format_of(file.name);
    try {
      if (is_stream(file.name) || has_lines(format) || format == Format::kBytes)
        check.look_at(file.name, *open_output(file));
    } catch (const BadOutput&) {
      if (format == Format::kText) throw;  // binary data may well have no line ends
    }
  }
  const auto broken = check.broken();
  if (!broken) return std::nullopt;
  return Failure{*broken, log_of(capture), Stage::kExpect, false, check.gist()};
}

void survey_into(Inspection& side, const OutputFile& file, const CheckSpec& spec, bool nan_fails) {
  const uint64_t enough = std::max(spec.expect.min_numbers.value_or(0), kThinOutput);
  const Survey survey =
      survey_output(*open_output(file), reading_of(file.name, spec, side.outputs.paths), enough);
  side.numbers += survey.numbers;
  side.only_integers = side.only_integers && survey.only_integers;
  size_t applied = 0;
  for (size_t i = 0; i < spec.normalize.size(); ++i) {
    if (!spec.step_applies(spec.normalize[i], file.name)) continue;
    side.lines_touched[i] += survey.lines_touched[applied];
    if (survey.reopened_scope == applied) side.scopes.reopened[file.name] = &spec.normalize[i];
    if (survey.unclosed_scope == applied++) side.scopes.unclosed = &spec.normalize[i];
  }
  if (survey.emptied) side.emptied.push_back(file.name);
  if (survey.overflow) side.overflows[file.name] = *survey.overflow;
  if (survey.nan) side.with_nans.push_back(file.name);
  if (survey.nan && nan_fails && !side.failure &&
      std::ranges::count(spec.expect.golden_nans, file.name) == 0) {
    side.failure = {fmt::format("has a NaN in {}, {} (if that is right, set expect.allow_nan)",
                                file.name, *survey.nan),
                    "", Stage::kExpect, false, fmt::format("has a NaN in '{}'", file.name)};
  }
}

}  // namespace

std::optional<ExpectedExit> matching_exit(const Capture& capture, const ExpectSpec& expect) {
  for (const ExpectedExit& exit : expect.exits) {
    if (capture.exit_status == exit.status && (exit.by_signal || !capture.signalled)) return exit;
  }
  return std::nullopt;
}

Inspection inspect(const Capture& capture, const CheckSpec& spec, Nan nan) {
  Inspection side = {.outputs = declared_outputs(capture.outputs, spec),
                     .lines_touched = std::vector<uint64_t>(spec.normalize.size())};
  const bool nan_fails = !spec.expect.allow_nan && nan == Nan::kFails;
  std::string output = "an output";
  try {
    side.failure = broken_expectation(capture, spec);
    for (const OutputFile& file : side.outputs.files) {
      output = "'" + file.name + "'";
      if (!side.failure) survey_into(side, file, spec, nan_fails);
    }
  } catch (const BadOutput& bad) {
    side.failure = {fmt::format("wrote {} that cannot be compared: {}", output, bad.what()), "",
                    Stage::kOutput, false, fmt::format("wrote {} that cannot be compared", output)};
  }
  return side;
}

std::optional<HiddenOutput> why_hidden(const Inspection& side, const CheckSpec& spec) {
  if (auto why = why_scopes_spoil(side.scopes, side.scopes))
    return HiddenOutput{HiddenOutput::Cause::kOpenScope, std::move(*why)};
  const uint64_t least = spec.expect.min_numbers.value_or(1);
  if (side.numbers >= least) return std::nullopt;
  if (side.numbers == 0)
    return HiddenOutput{
        .reason = "there is no result to compare: after normalizing, the output holds no number"};
  return HiddenOutput{
      .reason = fmt::format("after normalizing, the output holds {}, and min_numbers is {}",
                            count_of(side.numbers, "number"), least)};
}

}  // namespace assay
