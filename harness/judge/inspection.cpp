#include "judge/inspection.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/compare.h"
#include "compare/survey.h"
#include "execute/executor.h"
#include "judge/expectations.h"
#include "os/process.h"
#include "store/outputs.h"

namespace assay {
namespace {

std::optional<Failure> broken_expectation(const Capture& capture, const Mode& mode) {
  const Expectations& expect = mode.expect;
  if (capture.exit_status && *capture.exit_status != expect.exit) {
    const std::string wanted = expect.exit == 0 ? "" : fmt::format(", not {}", expect.exit);
    return Failure{describe_exit_status(*capture.exit_status) + wanted, log_of(capture)};
  }
  if (capture.failure) return capture.failure;
  for (const OutputRule& rule : mode.outputs) {
    // Only after the rule has changed: a run fails at once if it leaves an output missing.
    const bool is_new_glob =
        is_glob(rule.file) && std::ranges::count(capture.globs, rule.file) == 0;
    if (is_new_glob || std::ranges::none_of(capture.outputs.files,
                                            [&](auto& file) { return rule.declares(file.name); })) {
      return Failure{fmt::format("has no stored output '{}'; run it again", rule.file)};
    }
  }
  ExpectationCheck check(expect);
  for (const OutputFile& file : capture.outputs.files) {
    if (!check.needs_more()) break;
    const Format format = mode.format_of(file.name);
    try {
      if (is_stream(file.name) || format == Format::kText || format == Format::kBytes)
        check.look_at(file.name, *open_output(file));
    } catch (const BadOutput&) {
      if (format == Format::kText) throw;  // binary data may well have no line ends
    }
  }
  const auto broken = check.broken();
  return broken ? std::optional(Failure{*broken, log_of(capture)}) : std::nullopt;
}

void survey_into(Inspection& side, const OutputFile& file, const Mode& mode, bool nan_fails) {
  const uint64_t enough = std::max(mode.expect.min_numbers.value_or(0), kThinOutput);
  const Survey survey =
      survey_output(*open_output(file), reading_of(file.name, mode, side.outputs.paths), enough);
  side.numbers += survey.numbers;
  side.only_integers = side.only_integers && survey.only_integers;
  size_t applied = 0;
  for (size_t i = 0; i < mode.normalize.size(); ++i) {
    if (!mode.step_applies(mode.normalize[i], file.name)) continue;
    side.lines_touched[i] += survey.lines_touched[applied];
    if (survey.unclosed_scope == applied++) side.unclosed_scope = &mode.normalize[i];
  }
  if (survey.nan && nan_fails && !side.failure) {
    side.failure = {fmt::format("has a NaN in {}, {} (if that is right, set expect.allow_nan)",
                                file.name, *survey.nan)};
  }
}

Findings only_on_one_side(const OutputFile& file, bool is_expected) {
  Findings findings = {.output = file.name};
  findings.reject(Difference::kStructure, {},
                  fmt::format("the output '{}' is {}", file.name, is_expected ? "missing" : "new"));
  return findings;
}

}  // namespace

Reading reading_of(const std::string& output, const Mode& mode, std::vector<PrivatePath> paths) {
  return {mode.format_of(output), mode.steps_for(output), std::move(paths)};
}

Inspection inspect(const Capture& capture, const Mode& mode, Role role) {
  Inspection side = {.outputs = declared_outputs(capture.outputs, mode),
                     .lines_touched = std::vector<uint64_t>(mode.normalize.size())};
  // A compared candidate's NaN shows as a mismatch.
  const bool nan_fails =
      !mode.expect.allow_nan && (role == Role::kReference || !mode.is_compared());
  std::string output = "an output";
  try {
    side.failure = broken_expectation(capture, mode);
    for (const OutputFile& file : side.outputs.files) {
      output = "'" + file.name + "'";
      if (!side.failure) survey_into(side, file, mode, nan_fails);
    }
  } catch (const BadOutput& bad) {
    side.failure = {fmt::format("wrote {} that cannot be compared: {}", output, bad.what())};
  }
  return side;
}

std::optional<std::string> why_hidden(const Inspection& side, const Mode& mode) {
  if (const Step* step = side.unclosed_scope) {
    return describe_unclosed_scope(*step);
  }
  const uint64_t least = mode.expect.min_numbers.value_or(1);
  if (side.numbers >= least) return std::nullopt;
  if (side.numbers == 0)
    return "there is no result to compare: after normalizing, the output holds no number";
  return fmt::format("after normalizing, the output holds {}, and min_numbers is {}",
                     count_of(side.numbers, "number"), least);
}

Outputs declared_outputs(const Outputs& outputs, const Mode& mode) {
  Outputs declared = {.paths = outputs.paths};
  std::set<std::string> taken;
  for (const OutputRule& rule : mode.outputs) {
    for (const OutputFile& file : outputs.files) {
      if (rule.declares(file.name) && taken.insert(file.name).second)
        declared.files.push_back(file);
    }
  }
  return declared;
}

Comparison compare_outputs(const Outputs& expected, const Outputs& actual, const Mode& mode,
                           const Policy& policy, size_t threads) {
  std::vector<PrivatePath> paths = expected.paths;
  std::ranges::copy_if(actual.paths, std::back_inserter(paths),
                       [&](auto& path) { return std::ranges::count(expected.paths, path) == 0; });
  std::map<std::string, const OutputFile*> unpaired;
  for (const OutputFile& file : actual.files) unpaired[file.name] = &file;

  const Tuning tuning = {.threads = threads, .count_all_tokens = expected.files.size() > 1};
  std::vector<Findings> findings;
  for (const OutputFile& file : expected.files) {
    const auto partner = unpaired.extract(file.name);
    if (!partner) {
      findings.push_back(only_on_one_side(file, true));
      continue;
    }
    try {
      findings.push_back(compare_output(file.name, *open_output(file),
                                        *open_output(*partner.mapped()),
                                        reading_of(file.name, mode, paths), policy, tuning));
    } catch (const BadOutput& bad) {
      findings.push_back({.output = file.name});
      findings.back().reject(Difference::kStructure, {}, bad.what());
    }
  }
  for (const auto& [name, file] : unpaired) findings.push_back(only_on_one_side(*file, false));
  return conclude(findings, policy);
}

}  // namespace assay
