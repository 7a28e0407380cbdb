#include "suggest/suggest_benchmark.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "compare/input.h"
#include "judge/check.h"
#include "judge/compare_outputs.h"
#include "lab/reference_runs.h"
#include "os/files.h"
#include "os/zstd.h"
#include "rules/rule_editor.h"
#include "rules/rules.h"
#include "rules/selection.h"
#include "store/outputs.h"
#include "suggest/clock/clock_runs.h"
#include "suggest/fields.h"
#include "suggest/placement.h"

namespace assay {
namespace {

constexpr int kSuggestRuns = 3;

// However many files a glob matches, no more than this is held in memory.
constexpr uint64_t kSuggestBudget = 64 * kSuggestLimit;

// The bytes of the output in this run, which are taken from `budget`. Nothing if the run lacks the
// output, or it is too large.
std::optional<std::string> sample_of(const Capture& run, OutputSamples& samples, uint64_t& budget) {
  const auto file = std::ranges::find(run.outputs.files, samples.name, &OutputFile::name);
  if (file == run.outputs.files.end() || file->size > std::min<uint64_t>(kSuggestLimit, budget))
    return std::nullopt;
  budget -= file->size;
  std::ranges::copy(run.outputs.paths, std::back_inserter(samples.paths));
  return read_all(*open_output(*file));
}

// Nothing unless every real run has the output, as text, CSV or JSON.
std::optional<OutputSamples> samples_of(const std::string& name, const Mode& mode,
                                        const std::vector<Capture>& runs,
                                        const ByClock<Capture>& faked, uint64_t& budget) {
  if (!has_lines(mode.check.format_of(name))) return std::nullopt;
  OutputSamples samples = {.name = name};
  for (const Capture& run : runs) {
    std::optional<std::string> bytes = sample_of(run, samples, budget);
    if (!bytes) return std::nullopt;
    StringSource source(*bytes);
    if (Input(source, {}).format() != Format::kText) return std::nullopt;
    samples.runs.push_back(std::move(*bytes));
  }
  for (size_t place = 0; place < faked.size(); ++place) {
    if (faked[place]) samples.faked[place] = sample_of(*faked[place], samples, budget);
  }
  return samples;
}

// Nothing unless every real run has the output, as HDF5 or NetCDF.
std::optional<DatasetSamples> dataset_of(const std::string& name, const Mode& mode,
                                         const std::vector<Capture>& runs,
                                         const ByClock<Capture>& faked, OutputSamples& samples) {
  const Reading reading = reading_of(name, mode.check, {});
  const auto file_of = [&](const Capture& run) -> std::optional<OutputFile> {
    const auto file = std::ranges::find(run.outputs.files, name, &OutputFile::name);
    if (file == run.outputs.files.end()) return std::nullopt;
    if (!has_datasets(format_of(*file, reading))) return std::nullopt;
    std::ranges::copy(run.outputs.paths, std::back_inserter(samples.paths));
    return *file;
  };
  DatasetSamples dataset;
  for (const Capture& run : runs) {
    std::optional<OutputFile> file = file_of(run);
    if (!file) return std::nullopt;
    dataset.runs.push_back(std::move(*file));
  }
  for (size_t place = 0; place < faked.size(); ++place) {
    if (const auto& run = faked[place]) dataset.faked[place] = file_of(*run);
  }
  return dataset;
}

// A message that names the fields of `place.output` which the policy rejects. Empty if it rejects
// no named field.
std::string moving_fields(const Comparison& comparison, const DifferencePlace& place) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> names;
  const auto add = [&](const std::string& field) {
    std::string name = "'" + one_line(field, 40) + "'";
    if (!field.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  };
  add(place.field);
  for (const FieldFigures& field : comparison.fields) {
    const bool fails = field.numbers.failing > 0 || field.texts > 0 || !field.note.empty();
    if (fails && field.output == place.output) add(field.name);
  }
  if (names.empty()) return "";
  if (names.size() == 1)
    return fmt::format("the field {} differs; if it is no result, 'drop_field' can leave it out",
                       names[0]);
  const bool has_more = names.size() > kMostNamed || comparison.fields_left_out > 0;
  names.resize(std::min(names.size(), kMostNamed));
  return fmt::format("the fields {}{} differ; 'drop_field' can leave out those that are no results",
                     join(names, ", "), has_more ? " and others" : "");
}

// Compares the runs as `assay run` would, under the mode with its new steps. That finds movement in
// the outputs that were not searched for noise.
std::optional<Movement> movement_left(const Mode& mode, const std::vector<Capture>& runs) {
  const Policy policy =
      mode.check.current.kind == PolicyKind::kExact ? Policy() : repeat_policy(mode.check.current);
  const Inspection first = inspect(runs[0], mode.check, Nan::kIsCompared);
  for (size_t i = 1; i < runs.size(); ++i) {
    const Check checked = check(first, runs[i], mode.check, {&policy});
    if (checked.actual.failure)
      return Movement{"outputs", 0, "a run " + checked.actual.failure->reason};
    const Comparison& comparison = *checked.comparison;
    if (comparison.agree) continue;
    const DifferencePlace place = comparison.first.value_or(DifferencePlace{.output = "outputs"});
    if (!comparison.note.empty()) return Movement{place.output, 0, comparison.note};
    if (const std::string fields = moving_fields(comparison, place); !fields.empty())
      return Movement{place.output, 0, fields};
    return Movement{place.output, 0,
                    "it differs, and steps are sought only in HDF5 and NetCDF, and in text, CSV "
                    "and JSON of up to " +
                        format_bytes(kSuggestLimit)};
  }
  return std::nullopt;
}

Suggestion suggest_for_mode(const Mode& mode, const std::vector<Capture>& runs,
                            const ClockRuns& clocks) {
  const Outputs declared = declared_outputs(runs.at(0).outputs, mode.check);
  std::vector<OutputSamples> outputs;
  std::map<std::string, DatasetSamples> datasets;
  uint64_t budget = kSuggestBudget;
  for (const OutputFile& file : declared.files) {
    // An output that is not searched still gets an entry, so that the steps for the others say
    // `in`.
    OutputSamples& output = outputs.emplace_back(OutputSamples{file.name});
    if (auto dataset = dataset_of(file.name, mode, runs, clocks.captures, output)) {
      datasets.emplace(file.name, std::move(*dataset));
    } else if (auto samples = samples_of(file.name, mode, runs, clocks.captures, budget)) {
      output = std::move(*samples);
      if (clocks.other_host) output.other_host = sample_of(*clocks.other_host, output, budget);
      output.process_ids = clocks.process_ids;
    }
    output.declared_as = std::ranges::find_if(mode.check.outputs, [&](auto& rule) {
                           return rule.declares(file.name);
                         })->file;
  }
  const std::vector<SuggestedStep> for_fields =
      suggest_dropped_fields(outputs, mode.check, datasets);
  for (OutputSamples& output : outputs) {
    if (mode.check.format_of(output.name) != Format::kText || output.runs.empty())
      output = {output.name};
  }
  Suggestion suggestion = suggest_steps(outputs, mode.check.normalize, mode.check.current);
  std::ranges::copy(for_fields, std::back_inserter(suggestion.steps));
  suggestion.notes.insert(suggestion.notes.begin(), clocks.notes.begin(), clocks.notes.end());
  if (mode.timer) suggestion.timer.reset();
  if (suggestion.unexplained_count > 0) return suggestion;

  Mode with_steps = mode;
  std::ranges::copy(suggestion.plain_steps(), std::back_inserter(with_steps.check.normalize));
  if (const std::optional<Movement> left = movement_left(with_steps, runs)) {
    suggestion.unexplained = {*left};
    suggestion.unexplained_count = 1;
  }
  return suggestion;
}

// Whether the command line selected the whole rule. Otherwise a step must not reach the other
// cases, which were not run.
bool names_all_cases(const Plan& plan) {
  const Benchmark& first = plan.benchmarks.front();
  return first.name == first.rule ||
         std::ranges::any_of(plan.request.benchmarks, [&](const std::string& name) {
           return name == first.rule || name == first.rule + "/" || name == first.rule + "/*";
         });
}

RulePlaces places_in_rule(const Plan& plan) {
  RulePlaces places = {.has_all_cases = names_all_cases(plan)};
  const Benchmark& first = plan.benchmarks.front();
  // A `cases` in the rule would replace the one in `defaults`, with all that it checks.
  if (first.name == first.rule || first.inherits_cases) return places;
  // The plan has only the cases that were asked for.
  const Rules rules = load_rules(plan.project);
  std::set<std::string> all_names;
  for (const Benchmark& benchmark : rules.benchmarks) all_names.insert(benchmark.name);
  for (const Benchmark& benchmark : plan.benchmarks)
    places.case_keys[benchmark.name] = case_key(benchmark, all_names);
  return places;
}

}  // namespace

Suggestion suggest_from_captures(const Mode& mode, const std::vector<Capture>& runs) {
  return suggest_for_mode(mode, runs, {});
}

RuleSuggestion suggest_for_rule(const Plan& plan, const LabOptions& options) {
  const std::vector<Benchmark>& benchmarks = plan.benchmarks;
  const auto is_of_one_rule = [&](const Benchmark& one) { return one.rule == benchmarks[0].rule; };
  if (benchmarks.empty() || !std::ranges::all_of(benchmarks, is_of_one_rule))
    only_benchmark(benchmarks);
  if (std::ranges::all_of(benchmarks, [&](const Benchmark& one) {
        return why_not_compared(plan, one).has_value();
      })) {
    fail("there is nothing to run for '{}': {}", benchmarks[0].name,
         *why_not_compared(plan, benchmarks[0]));
  }
  const RulePlaces places = places_in_rule(plan);
  Lab lab(plan, options);
  std::vector<size_t> all(benchmarks.size());
  std::iota(all.begin(), all.end(), 0);
  ReferenceRuns reference(lab, all);
  if (reference.modes().empty())
    fail("there is nothing to run for '{}': {}", benchmarks[0].name, kSkippedItself);
  // The runs under fake clocks fill the second that must pass before the next real run.
  std::vector<ClockRuns> clocks;
  for (const Expectation& entry : reference.modes())
    clocks.push_back(run_under_clocks(reference, entry));
  for (int run = 1; run < kSuggestRuns; ++run) reference.run_again();

  RuleSuggestion suggestion;
  for (size_t i = 0; i < clocks.size(); ++i) {
    const Expectation& entry = reference.modes()[i];
    suggestion.modes.push_back({entry.mode->name,
                                suggest_for_mode(*entry.mode, entry.runs, clocks[i]),
                                entry.benchmark->name});
  }
  suggestion.placed = place_steps(reference.modes(), suggestion.modes, places);
  return suggestion;
}

RuleSuggestion suggest_from_files(const std::vector<std::string>& files) {
  OutputSamples samples = {.name = kStdout};
  for (const std::string& file : files) samples.runs.push_back(read_file(file, kSuggestLimit));
  const Suggestion suggestion = suggest_steps({samples}, {});
  return {{{kDefaultMode, suggestion}}, {{{}, suggestion.plain_steps()}}};
}

std::optional<std::string> write_suggestions(const Plan& plan, const RuleSuggestion& suggestion) {
  const std::string& file = plan.benchmarks.front().file;
  const fs::path path = plan.project.root / file;
  const std::string before = read_rule_file(path);
  std::string bytes = before;
  for (const PlacedSteps& placed : suggestion.placed)
    bytes = with_steps_under(bytes, file, placed.path, placed.steps);
  if (bytes == before) return std::nullopt;
  rewrite_rule_file(path, bytes);
  return file;
}

std::string suggestion_outcome(const Plan& plan, const RuleSuggestion& suggestion, bool written) {
  const std::string& file = plan.benchmarks.front().file;
  const std::string name = shell_quote(plan.request.benchmarks.front()) + plan.reference_flag();
  size_t steps = 0;
  for (const PlacedSteps& placed : suggestion.placed) steps += placed.steps.size();
  std::string added = fmt::format("added {} to {}", count_of(steps, "step"), file);
  if (!names_all_cases(plan)) {
    added += fmt::format(" (to try all of its cases, give suggest the name {})",
                         shell_quote(plan.benchmarks.front().rule));
  }
  if (!all_is_explained(suggestion.modes)) {
    const std::string unwritten =
        steps > 0 ? "--write would add these steps" : file + " is unchanged";
    return fmt::format(
        "{}, but something else moves. If it is a result, fix the program's seed or the order of "
        "its sums, or give 'current' a tolerance",
        written ? added : unwritten);
  }
  if (steps == 0) return fmt::format("{} needs no further step", file);
  const bool is_exact = std::ranges::any_of(suggestion.modes, [&](const ModeSuggestion& entry) {
    const Mode* mode = std::ranges::find(plan.benchmarks, entry.benchmark, &Benchmark::name)
                           ->find_mode(entry.mode);
    return !entry.suggestion.steps.empty() && mode->check.current.kind == PolicyKind::kExact;
  });
  const char* caveat =
      is_exact ? "steps do nothing under 'current: exact'; use 'normalized'\n" : "";
  return written ? fmt::format("{}{}; next: {}", caveat, added, plan.project.command("run " + name))
                 : fmt::format("{}next: {}", caveat,
                               plan.project.command("suggest " + name + " --write"));
}

}  // namespace assay
