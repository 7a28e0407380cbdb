#include "suggest/placement.h"

#include <algorithm>
#include <map>
#include <set>

#include "compare/fields/field_stream.h"
#include "compare/host.h"
#include "judge/compare_outputs.h"
#include "os/checksum.h"
#include "store/outputs.h"

namespace assay {
namespace {

using RulePath = std::vector<std::string>;

bool does_the_same(const Step& a, const Step& b) { return describe(a) == describe(b); }

void add_lines(const OutputFile& file, const Reading& reading, Checksum& sum) {
  Normalizer normalizer(reading.steps, reading.paths);
  normalizer.for_each_block(*open_output(file), [&](const Lines& lines) {
    sum.add(lines.text());
    return true;
  });
  const bool swallows = std::ranges::any_of(normalizer.steps(),
                                            [](auto& step) { return step.scope().never_closed(); });
  sum.add_field(swallows ? "open" : "closed");
}

// Adds to the checksum all that steps can change of the output: its lines, and which of its fields
// are hidden.
void add_output(const OutputFile& file, Reading reading, Checksum& sum) {
  const auto source = open_output(file);
  Input input(*source, reading);
  if (input.format() == Format::kText) return add_lines(file, reading, sum);
  const auto add_hidden = [&](const Section&, const Field& field, std::optional<size_t> step) {
    if (step) sum.add_field(field.name);
  };
  try {
    for (FieldStream stream(input, reading, "", add_hidden); stream.next();) {
    }
  } catch (const MissingLibrary&) {
    return;  // it then counts as bytes, which no step changes
  }
  if (input.format() != Format::kCsv) return;
  std::erase_if(reading.steps, [](const Step& step) { return step.kind == StepKind::kDropField; });
  add_lines(file, reading, sum);
}

// The suggested steps of one mode of one case, while they are being placed. Each moves from
// `unplaced` to one of the two other lists.
struct ModeSteps {
  const Expectation* entry = nullptr;
  std::vector<Step> at_top;  // placed in the rule or the case, so they precede the mode's own steps
  std::vector<Step> in_mode;  // placed under the mode, so they follow its own steps
  std::vector<Step> unplaced;
  std::string wanted;  // the checksum of its runs under the steps as they were suggested

  bool needs(const Step& step) const {
    return std::ranges::any_of(unplaced, [&](const Step& own) { return does_the_same(own, step); });
  }

  // The checksum of the mode's runs under its steps as they are placed now.
  std::string checksum() const {
    CheckSpec spec = entry->mode->check;
    const auto shared = static_cast<std::ptrdiff_t>(
        std::min(entry->benchmark->shared.check.normalize.size(), spec.normalize.size()));
    spec.normalize.insert(spec.normalize.begin() + shared, at_top.begin(), at_top.end());
    for (const auto* steps : {&in_mode, &unplaced})
      spec.normalize.insert(spec.normalize.end(), steps->begin(), steps->end());
    Checksum sum;
    for (const Capture& run : entry->runs) {
      for (const OutputFile& file : declared_outputs(run.outputs, spec).files)
        add_output(file, reading_of(file.name, spec, run.outputs.paths), sum);
    }
    return sum.hex();
  }
};

// Writes a step that several outputs need once, without `in`, if that changes no other output. A
// `sort` is never merged: it leaves an output that is in order as it is today, but would hide a
// change of that order later.
void merge_across_outputs(ModeSteps& mode_steps, Suggestion& suggestion) {
  for (size_t first = 0; first < suggestion.steps.size(); ++first) {
    if (suggestion.steps[first].step.kind == StepKind::kSort) continue;
    Suggestion merged = suggestion;
    merged.steps[first].step.in.clear();
    const Step shared = merged.steps[first].step;
    const auto is_twin = [&](SuggestedStep other) {
      other.step.in.clear();
      return does_the_same(other.step, shared);
    };
    const auto later = merged.steps.begin() + static_cast<std::ptrdiff_t>(first) + 1;
    merged.steps.erase(std::remove_if(later, merged.steps.end(), is_twin), merged.steps.end());
    if (merged.steps.size() == suggestion.steps.size()) continue;
    ModeSteps next = mode_steps;
    next.unplaced = merged.plain_steps();
    if (next.checksum() != next.wanted) continue;
    mode_steps = std::move(next);
    suggestion = std::move(merged);
  }
}

bool has_output(const Mode& mode, const Step& step) {
  return step.in.empty() || std::ranges::count(mode.check.outputs, step.in, &OutputRule::file) > 0;
}

// Whether the rule has `modes`, so that this one has keys of its own.
bool is_named(const Expectation& entry) {
  const Benchmark& benchmark = *entry.benchmark;
  return benchmark.modes.size() > 1 || !benchmark.has_all_modes ||
         entry.mode->name != kDefaultMode ||
         entry.mode->check.normalize.size() != benchmark.shared.check.normalize.size();
}

using ModeGroup = std::vector<ModeSteps*>;

// Gives the step to the whole group, unless that would change the runs of any of them.
bool try_sharing(const Step& step, const ModeGroup& group, bool in_mode) {
  std::vector<ModeSteps> changed;
  for (const ModeSteps* mode_steps : group) {
    const Benchmark& benchmark = *mode_steps->entry->benchmark;
    const auto fits = [&](const Mode& mode) { return has_output(mode, step); };
    if (in_mode ? !fits(*mode_steps->entry->mode)
                : !benchmark.has_all_modes || !std::ranges::all_of(benchmark.modes, fits))
      return false;
    ModeSteps& next = changed.emplace_back(*mode_steps);
    (in_mode ? next.in_mode : next.at_top).push_back(step);
    std::erase_if(next.unplaced, [&](const Step& own) { return does_the_same(own, step); });
    if (next.checksum() != next.wanted) return false;
  }
  for (size_t i = 0; i < group.size(); ++i) *group[i] = std::move(changed[i]);
  return true;
}

size_t modes_needing(const Step& step, const ModeGroup& group) {
  std::set<std::string> modes;
  for (const ModeSteps* mode_steps : group) {
    if (mode_steps->needs(step)) modes.insert(mode_steps->entry->mode->name);
  }
  return modes.size();
}

// Places under `path` the steps that at least `least_modes` modes need, and that do the rest of the
// group no harm.
void share_steps(const RulePath& path, const ModeGroup& group, size_t least_modes,
                 std::vector<PlacedSteps>& placed) {
  const bool in_mode = !path.empty() && path[0] == "modes";
  std::vector<Step> shared;
  for (const ModeSteps* mode_steps : group) {
    for (const Step& step : std::vector(mode_steps->unplaced)) {
      if (modes_needing(step, group) >= least_modes && try_sharing(step, group, in_mode))
        shared.push_back(step);
    }
  }
  if (!shared.empty()) placed.push_back({path, std::move(shared)});
}

}  // namespace

std::vector<PlacedSteps> place_steps(const std::vector<Expectation>& modes,
                                     std::vector<ModeSuggestion>& suggestions,
                                     const RulePlaces& places) {
  if (std::ranges::all_of(suggestions, [](auto& entry) { return entry.suggestion.steps.empty(); }))
    return {};
  std::vector<ModeSteps> all_steps(modes.size());
  ModeGroup all;
  std::map<std::string, ModeGroup> by_mode;
  std::map<std::string, ModeGroup> by_case;
  for (size_t i = 0; i < modes.size(); ++i) {
    ModeSteps& mode_steps =
        all_steps[i] = {.entry = &modes[i], .unplaced = suggestions[i].suggestion.plain_steps()};
    mode_steps.wanted = mode_steps.checksum();
    merge_across_outputs(mode_steps, suggestions[i].suggestion);
    const Benchmark& benchmark = *modes[i].benchmark;
    all.push_back(&mode_steps);
    if (is_named(modes[i])) by_mode[modes[i].mode->name].push_back(&mode_steps);
    if (const auto key = places.case_keys.find(benchmark.name); key != places.case_keys.end())
      by_case[key->second].push_back(&mode_steps);
  }

  std::vector<PlacedSteps> placed;
  if (places.has_all_cases) {
    share_steps({}, all, by_mode.size() > 1 ? 2 : 1, placed);
    for (const auto& [name, group] : by_mode) share_steps({"modes", name}, group, 1, placed);
  }
  // A case cannot add to one mode: its `modes` would replace the rule's.
  for (const auto& [name, group] : by_case) share_steps({"cases", name}, group, 1, placed);

  for (size_t i = 0; i < modes.size(); ++i) {
    for (const Step& step : all_steps[i].unplaced) {
      Suggestion& suggestion = suggestions[i].suggestion;
      suggestion.unexplained.push_back(
          {"rule", 0, "no place in it would give only this mode of this case: " + describe(step)});
      ++suggestion.unexplained_count;
    }
  }
  return placed;
}

}  // namespace assay
