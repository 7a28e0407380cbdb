#include "suggest/suggest_benchmark.h"

#include <algorithm>

#include "judge/check.h"
#include "judge/compare_outputs.h"
#include "judge/reference_lab.h"
#include "os/files.h"
#include "os/zstd.h"
#include "rules/rule_editor.h"
#include "store/outputs.h"

namespace assay {
namespace {

constexpr int kSuggestRuns = 3;

// However many files a glob matches, no more than this is held in memory.
constexpr uint64_t kSuggestBudget = 64 * kSuggestLimit;

// Nothing unless every run has it, as text that is small enough.
std::optional<OutputSamples> samples_of(const std::string& name, const Mode& mode,
                                        const std::vector<Capture>& runs, uint64_t& budget) {
  if (mode.check.format_of(name) != Format::kText) return std::nullopt;
  OutputSamples samples = {.name = name};
  for (const Capture& run : runs) {
    const auto file = std::ranges::find(run.outputs.files, name, &OutputFile::name);
    if (file == run.outputs.files.end() || file->size > std::min<uint64_t>(kSuggestLimit, budget)) {
      return std::nullopt;
    }
    budget -= file->size;
    samples.runs.push_back(read_all(*open_output(*file)));
    std::ranges::copy(run.outputs.paths, std::back_inserter(samples.paths));
  }
  samples.declared_as = std::ranges::find_if(mode.check.outputs, [&](auto& rule) {
                          return rule.declares(name);
                        })->file;
  return samples;
}

// What was not searched must agree as it is, or with the steps that were found elsewhere.
std::optional<Movement> movement_left(const Mode& mode, const std::vector<Capture>& runs) {
  const Policy policy =
      mode.check.current.kind == PolicyKind::kExact ? Policy() : mode.check.current;
  const Inspection first = inspect(runs[0], mode.check, Nan::kIsCompared);
  for (size_t i = 1; i < runs.size(); ++i) {
    const Check checked = check(first, runs[i], mode.check, {&policy});
    if (checked.actual.failure)
      return Movement{"outputs", 0, "a run " + checked.actual.failure->reason};
    const Comparison& comparison = *checked.comparison;
    if (comparison.agree) continue;
    return Movement{comparison.first ? comparison.first->output : "outputs", 0,
                    comparison.note.empty()
                        ? "it differs, and steps are sought only in text of up to " +
                              format_bytes(kSuggestLimit)
                        : comparison.note};
  }
  return std::nullopt;
}

// Steps at the top of the rule come before a mode's own, and apply to every mode.
bool belongs_at_top(const Benchmark& benchmark, const Mode& mode, const std::vector<Step>& steps) {
  if (mode.check.normalize.size() != benchmark.shared.check.normalize.size()) return false;
  return benchmark.modes.size() == 1 ||
         (std::ranges::count_if(benchmark.modes, &Mode::is_compared) == 1 &&
          std::ranges::all_of(steps, [](const Step& step) { return step.in.empty(); }));
}

}  // namespace

Suggestion suggest_from_captures(const Mode& mode, const std::vector<Capture>& runs) {
  const Outputs declared = declared_outputs(runs.at(0).outputs, mode.check);
  std::vector<OutputSamples> outputs;
  uint64_t budget = kSuggestBudget;
  for (const OutputFile& file : declared.files) {
    // One that is not searched still counts, so that the steps for the others say `in`.
    outputs.push_back(samples_of(file.name, mode, runs, budget).value_or(OutputSamples{file.name}));
  }
  Suggestion suggestion = suggest_steps(outputs, mode.check.normalize, mode.check.current);
  if (suggestion.unexplained_count > 0) return suggestion;

  Mode with_steps = mode;
  std::ranges::copy(suggestion.plain_steps(), std::back_inserter(with_steps.check.normalize));
  const std::optional<Movement> left = movement_left(with_steps, runs);
  if (left) return {.unexplained = {*left}, .unexplained_count = 1};
  if (mode.timer) suggestion.timer.reset();
  return suggestion;
}

std::vector<ModeSuggestion> suggest_for_benchmark(const Plan& plan, const Benchmark& benchmark,
                                                  const Progress& progress) {
  if (const auto reason = why_not_compared(plan, benchmark)) {
    fail("there is nothing to run for '{}': {}", benchmark.name, *reason);
  }
  ReferenceLab lab(plan, benchmark, progress);
  for (int run = 0; run < kSuggestRuns; ++run) lab.run_again();
  std::vector<ModeSuggestion> modes;
  for (const ModeRuns& entry : lab.modes()) {
    modes.push_back({entry.mode->name, suggest_from_captures(*entry.mode, entry.runs)});
  }
  return modes;
}

ModeSuggestion suggest_from_files(const std::vector<std::string>& files) {
  if (files.size() < 2) fail("--from needs two or more outputs of one program, to see what moves");
  OutputSamples samples = {.name = kStdout};
  for (const std::string& file : files) samples.runs.push_back(read_file(file, kSuggestLimit));
  return {kDefaultMode, suggest_steps({samples}, {})};
}

std::optional<std::string> write_suggestions(const Project& project, const Benchmark& benchmark,
                                             const std::vector<ModeSuggestion>& modes) {
  const fs::path path = fs::canonical(project.root / benchmark.file);
  const std::string before = read_rule_file(path);
  std::string bytes = before;
  for (const ModeSuggestion& entry : modes) {
    const std::vector<Step> steps = entry.suggestion.plain_steps();
    const bool at_top = belongs_at_top(benchmark, *benchmark.find_mode(entry.mode), steps);
    bytes = with_steps_added(bytes, benchmark.file,
                             at_top ? std::nullopt : std::optional(entry.mode), steps);
  }
  if (bytes == before) return std::nullopt;
  const fs::perms permissions = fs::status(path).permissions();
  replace_file(path, bytes);
  fs::permissions(path, permissions);
  return benchmark.file;
}

std::string suggestion_outcome(const Benchmark& benchmark, const std::vector<ModeSuggestion>& modes,
                               bool written) {
  const std::string name = shell_quote(benchmark.name);
  if (!all_is_explained(modes)) {
    return fmt::format(
        "{} is unchanged. If a result moves, fix the program's seed or the order of "
        "its sums, or give 'current' a tolerance",
        benchmark.file);
  }
  size_t steps = 0;
  std::string caveat;
  for (const ModeSuggestion& entry : modes) {
    if (entry.suggestion.steps.empty()) continue;
    steps += entry.suggestion.steps.size();
    if (benchmark.find_mode(entry.mode)->check.current.kind == PolicyKind::kExact) {
      caveat = "steps do nothing under 'current: exact'; use 'normalized'\n";
    }
  }
  if (steps == 0) return fmt::format("{} needs no further step", benchmark.file);
  return written ? fmt::format("{}added {} to {}; next: assay run {}", caveat,
                               count_of(steps, "step"), benchmark.file, name)
                 : fmt::format("{}next: assay suggest {} --write", caveat, name);
}

}  // namespace assay
