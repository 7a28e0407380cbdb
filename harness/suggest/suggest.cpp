#include "suggest/suggest.h"

#include <algorithm>
#include <functional>
#include <set>

#include "compare/compare.h"
#include "compare/diff.h"
#include "compare/steps/mask_mark.h"
#include "suggest/clock/dates.h"
#include "suggest/clock/identity.h"
#include "suggest/masks.h"
#include "suggest/sort.h"
#include "suggest/timer.h"

namespace assay {
namespace {

constexpr size_t kMovementsShown = 5;

// The output's entry in the rule's `outputs`, which is what a step's `in` names.
const std::string& entry_of(const OutputSamples& output) {
  return output.declared_as.empty() ? output.name : output.declared_as;
}

std::vector<Step> steps_applying_to(const OutputSamples& output, std::vector<Step> steps) {
  std::erase_if(steps, [&](const Step& step) {
    return !step.in.empty() && step.in != entry_of(output) &&
           !OutputRule{.file = step.in}.declares(output.name);
  });
  return steps;
}

// Whether all these runs agree with the first under the steps and a tolerance.
bool is_tolerated(const OutputSamples& output, const std::vector<std::string>& runs,
                  const std::vector<Step>& steps, const Policy& policy) {
  if (policy.kind != PolicyKind::kTolerance) return false;
  const Reading reading = {.steps = steps_applying_to(output, steps),
                           .paths = output.paths,
                           .names = {output.name, entry_of(output)}};
  return std::ranges::all_of(runs, [&](const std::string& run) {
    StringSource first(runs[0]);
    StringSource other(run);
    return conclude({compare_output(output.name, first, other, reading, policy, {})}, policy).agree;
  });
}

// One run as the steps leave it, by the same normalizer that `assay run` uses.
Lines normalized_run(const OutputSamples& output, const std::string& run,
                     const std::vector<Step>& steps) {
  Lines block;
  Normalizer(steps_applying_to(output, steps), output.paths).feed(run, true, block);
  return block;
}

std::vector<Lines> normalized_runs(const OutputSamples& output, const std::vector<Step>& steps) {
  std::vector<Lines> blocks;
  blocks.reserve(output.runs.size());
  for (const std::string& run : output.runs) blocks.push_back(normalized_run(output, run, steps));
  return blocks;
}

// The runs of a trial, by TrialRun, where `other` is the changed one. Empty unless all three gave
// this output.
std::vector<Lines> normalized_trial(const OutputSamples& output,
                                    const std::optional<std::string>& other,
                                    const std::vector<Step>& steps) {
  std::vector<Lines> blocks;
  for (const auto* run : {&output.faked[kBaseClock], &other, &output.faked[kBaseAgain]}) {
    if (!*run) return {};
    blocks.push_back(normalized_run(output, **run, steps));
  }
  return blocks;
}

RunLines readable_lines(const Lines& block) {
  RunLines lines;
  for (LineCursor cursor(block); !cursor.at_end();)
    lines.emplace_back(ReadableLine(cursor.take_line()).text());
  return lines;
}

std::vector<RunLines> readable_runs(const std::vector<Lines>& blocks) {
  std::vector<RunLines> runs;
  runs.reserve(blocks.size());
  for (const Lines& block : blocks) runs.push_back(readable_lines(block));
  return runs;
}

// The same lines, numbered by their place in the block and no longer by that in the raw file.
std::vector<Lines> numbered_from_one(const std::vector<Lines>& blocks) {
  std::vector<Lines> numbered(blocks.size());
  for (size_t run = 0; run < blocks.size(); ++run) {
    if (!blocks[run].empty()) numbered[run].append(blocks[run].text(), 1, blocks[run].count());
  }
  return numbered;
}

void add_movement(Suggestion& suggestion, Movement movement) {
  if (++suggestion.unexplained_count <= kMovementsShown) {
    suggestion.unexplained.push_back(std::move(movement));
  }
}

// Reports as unexplained the lines in which the first run and the first unlike run differ.
void add_movements(Suggestion& suggestion, const std::string& output,
                   const std::vector<Lines>& blocks) {
  const auto other = std::ranges::find_if(
      blocks, [&](const Lines& block) { return block.text() != blocks[0].text(); });
  if (other == blocks.end()) return;
  const bool same_length = blocks[0].count() == other->count();
  if (!same_length) {
    add_movement(suggestion, {output, 0,
                              fmt::format("{} in one run and {} in another",
                                          count_of(blocks[0].count(), "line"), other->count())});
  }
  for (LineCursor left(blocks[0]), right(*other); !left.at_end() && !right.at_end();) {
    const uint64_t number = left.number();
    const std::string_view one = left.take_line();
    const std::string_view another = right.take_line();
    if (one == another) continue;
    const size_t at = common_prefix_size(one, another);
    add_movement(suggestion, {output, number, excerpt_of(one, at), excerpt_of(another, at)});
    if (!same_length) return;  // from here on, the lines no longer pair up
  }
}

bool is_searchable(const OutputSamples& output) {
  return output.runs.size() >= 2 &&
         std::ranges::all_of(output.runs, [](auto& run) { return run.size() <= kSuggestLimit; });
}

// The masks for the noisy lines that `find` finds in the runs of a trial. Those lines must be of
// kTrialBase and kTrialChanged.
std::vector<SuggestedStep> masks_by_experiment(
    std::vector<Lines> blocks,
    const std::function<std::vector<NoisyLine>(const std::vector<RunLines>&)>& find) {
  if (blocks.empty()) return {};
  std::vector<RunLines> runs = readable_runs(blocks);
  const std::vector<NoisyLine> found = find(runs);
  runs.pop_back();
  blocks.pop_back();
  return suggest_masks(runs, numbered_from_one(blocks), found);
}

// Whether the mask touches equally many lines in each run. A mask for lines that come and go, as
// those of a progress bar do, makes no two runs agree.
bool is_seen_to_work(const Step& mask, const std::vector<Lines>& runs) {
  std::set<uint64_t> counts;
  for (Lines lines : runs) {
    Lines scratch;
    StepFilter filter(mask, 0, {});
    filter.apply(lines, scratch, true);
    counts.insert(filter.lines_touched());
  }
  return counts.size() == 1;
}

ByClock<RunLines> faked_lines(const OutputSamples& output, const std::vector<Step>& steps) {
  ByClock<RunLines> lines;
  for (size_t place = 0; place < lines.size(); ++place) {
    if (output.faked[place])
      lines[place] = readable_lines(normalized_run(output, *output.faked[place], steps));
  }
  return lines;
}

// Adds a note if a run under a fake clock has a number of lines that no real run has.
void note_other_lines(const OutputSamples& output, const std::vector<RunLines>& real,
                      const ByClock<RunLines>& faked, Suggestion& suggestion) {
  const auto is_other = [&](const std::optional<RunLines>& lines) {
    return lines && std::ranges::count(real, lines->size(), &RunLines::size) == 0;
  };
  if (std::ranges::none_of(faked, is_other)) return;
  suggestion.notes.push_back(
      fmt::format("Under a fake clock {} has other lines, as it may on a busy machine; for "
                  "those, only real runs and labels were used.",
                  output.name));
}

// Reports as unexplained what would move tomorrow, although the real runs agree today.
void add_movements_by_date(const OutputSamples& output, const std::vector<Step>& steps,
                           const Policy& policy, Suggestion& suggestion) {
  const std::vector<Lines> blocks = normalized_trial(output, output.faked[kOtherDay], steps);
  if (blocks.empty() || blocks[kTrialBase].text() != blocks[kTrialBaseAgain].text() ||
      blocks[kTrialBase].text() == blocks[kTrialChanged].text() ||
      is_tolerated(output,
                   {output.faked[kBaseClock].value_or(""), output.faked[kOtherDay].value_or("")},
                   steps, policy))
    return;
  suggestion.notes.push_back(
      fmt::format("{} holds still today, but changes with the date.", output.name));
  add_movements(suggestion, output.name, blocks);
}

// Adds the steps for one output to both `steps` and the suggestion. Returns the output's runs as
// all the steps so far leave them.
std::vector<Lines> suggest_for_output(const OutputSamples& output, const std::string& in,
                                      std::vector<Step>& steps, Suggestion& suggestion) {
  if (!is_searchable(output)) return normalized_runs(output, steps);
  const auto add = [&](SuggestedStep suggested) {
    suggested.step.in = in;
    steps.push_back(suggested.step);
    suggestion.steps.push_back(std::move(suggested));
  };
  // Hosts and dates are masked first, since lines that name other months could not be paired.
  const auto identities = [&](auto& runs) { return find_identities(runs, output.process_ids); };
  const auto dates = [](auto& runs) {
    return find_unusual_dates(runs[kTrialBase], runs[kTrialBaseAgain], runs[kTrialChanged]);
  };
  for (SuggestedStep& step :
       masks_by_experiment(normalized_trial(output, output.other_host, steps), identities))
    add(std::move(step));
  for (SuggestedStep& step :
       masks_by_experiment(normalized_trial(output, output.faked[kOtherDay], steps), dates))
    add(std::move(step));
  std::vector<Lines> blocks = normalized_runs(output, steps);
  const std::vector<RunLines> runs = readable_runs(blocks);
  const ByClock<RunLines> faked = faked_lines(output, steps);
  note_other_lines(output, runs, faked, suggestion);
  const std::vector<NoisyLine> noisy = find_noisy_lines(runs, responses_of(runs, faked));
  for (SuggestedStep& step : suggest_masks(runs, numbered_from_one(blocks), noisy)) {
    if (is_seen_to_work(step.step, normalized_runs(output, steps))) add(std::move(step));
  }
  if (!suggestion.timer && is_stream(output.name)) {
    const RunLines raw = readable_lines(normalized_run({}, output.runs[0], {}));
    suggestion.timer = suggest_timer(runs[0], raw, noisy);
  }
  blocks = normalized_runs(output, steps);
  const std::optional<Step> sort = suggest_sort(readable_runs(blocks));
  if (!sort) return blocks;
  add({*sort});
  return normalized_runs(output, steps);
}

}  // namespace

std::vector<Step> Suggestion::plain_steps() const {
  std::vector<Step> plain;
  plain.reserve(steps.size());
  for (const SuggestedStep& suggested : steps) plain.push_back(suggested.step);
  return plain;
}

bool all_is_explained(const std::vector<ModeSuggestion>& modes) {
  return std::ranges::all_of(modes,
                             [](auto& mode) { return mode.suggestion.unexplained_count == 0; });
}

Suggestion suggest_steps(const std::vector<OutputSamples>& outputs,
                         const std::vector<Step>& existing, const Policy& current) {
  Suggestion suggestion;
  const Policy policy = repeat_policy(current);
  std::vector<Step> steps = existing;
  std::vector<std::vector<Lines>> results;  // of each output, under the steps that it needs itself
  results.reserve(outputs.size());
  for (const OutputSamples& output : outputs) {
    const std::string in = outputs.size() > 1 ? entry_of(output) : "";
    const bool inherits = steps_applying_to(output, steps) != steps_applying_to(output, existing);
    results.push_back(suggest_for_output(output, in, steps, suggestion));
    if (!inherits) continue;
    std::vector<Step> own_steps = existing;
    Suggestion own;
    results.back() = suggest_for_output(output, in, own_steps, own);
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    const uint64_t before = suggestion.unexplained_count;
    if (!is_tolerated(outputs[i], outputs[i].runs, steps, policy))
      add_movements(suggestion, outputs[i].name, results[i]);
    if (suggestion.unexplained_count == before)
      add_movements_by_date(outputs[i], steps, policy, suggestion);
    if (suggestion.unexplained_count > before && !is_searchable(outputs[i])) {
      add_movement(suggestion, {outputs[i].name, 0,
                                "no steps are sought in more than " + format_bytes(kSuggestLimit)});
    }
    // The files of one glob share their steps, and those for another file must spare this one.
    if (outputs.size() > 1 && !std::ranges::equal(normalized_runs(outputs[i], steps), results[i],
                                                  {}, &Lines::text, &Lines::text)) {
      add_movement(suggestion, {outputs[i].name, 0,
                                "a step for another file of its glob would hide more of it; list "
                                "the files one by one"});
      std::erase_if(suggestion.steps,
                    [&](const SuggestedStep& one) { return one.step.in == entry_of(outputs[i]); });
    }
  }
  return suggestion;
}

}  // namespace assay
