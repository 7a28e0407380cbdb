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

// Adds all that steps can change of it.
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

// One mode of one case. A rule's steps come before a mode's own.
struct Needer {
  const Expectation* entry = nullptr;
  std::vector<Step> at_top;
  std::vector<Step> in_mode;
  std::vector<Step> unplaced;
  std::string wanted;  // the checksum of its runs under the steps as they were suggested

  bool needs(const Step& step) const {
    return std::ranges::any_of(unplaced, [&](const Step& own) { return does_the_same(own, step); });
  }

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

// A step that several outputs need is written once, without `in`, if that changes no other output.
// But a `sort` leaves an output that is in order as it is, and would still hide a change of that
// order.
void merge_across_outputs(Needer& needer, Suggestion& suggestion) {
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
    Needer next = needer;
    next.unplaced = merged.plain_steps();
    if (next.checksum() != next.wanted) continue;
    needer = std::move(next);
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

using Needers = std::vector<Needer*>;

bool try_sharing(const Step& step, const Needers& group, bool in_mode) {
  std::vector<Needer> changed;
  for (const Needer* needer : group) {
    const Benchmark& benchmark = *needer->entry->benchmark;
    const auto fits = [&](const Mode& mode) { return has_output(mode, step); };
    if (in_mode ? !fits(*needer->entry->mode)
                : !benchmark.has_all_modes || !std::ranges::all_of(benchmark.modes, fits))
      return false;
    Needer& next = changed.emplace_back(*needer);
    (in_mode ? next.in_mode : next.at_top).push_back(step);
    std::erase_if(next.unplaced, [&](const Step& own) { return does_the_same(own, step); });
    if (next.checksum() != next.wanted) return false;
  }
  for (size_t i = 0; i < group.size(); ++i) *group[i] = std::move(changed[i]);
  return true;
}

size_t modes_needing(const Step& step, const Needers& group) {
  std::set<std::string> modes;
  for (const Needer* needer : group) {
    if (needer->needs(step)) modes.insert(needer->entry->mode->name);
  }
  return modes.size();
}

// Places the steps that at least `least_modes` need, and that do the rest of the group no harm.
void share_steps(const RulePath& path, const Needers& group, size_t least_modes,
                 std::vector<PlacedSteps>& placed) {
  const bool in_mode = !path.empty() && path[0] == "modes";
  std::vector<Step> shared;
  for (const Needer* needer : group) {
    for (const Step& step : std::vector(needer->unplaced)) {
      if (modes_needing(step, group) >= least_modes && try_sharing(step, group, in_mode))
        shared.push_back(step);
    }
  }
  if (!shared.empty()) placed.push_back({path, std::move(shared)});
}

}  // namespace

std::vector<PlacedSteps> place_steps(const std::vector<Expectation>& modes,
                                     std::vector<ModeSuggestion>& suggestions, bool has_all_cases) {
  if (std::ranges::all_of(suggestions, [](auto& entry) { return entry.suggestion.steps.empty(); }))
    return {};
  std::vector<Needer> needers(modes.size());
  Needers all;
  std::map<std::string, Needers> by_mode;
  std::map<std::string, Needers> by_case;
  for (size_t i = 0; i < modes.size(); ++i) {
    Needer& needer =
        needers[i] = {.entry = &modes[i], .unplaced = suggestions[i].suggestion.plain_steps()};
    needer.wanted = needer.checksum();
    merge_across_outputs(needer, suggestions[i].suggestion);
    const Benchmark& benchmark = *modes[i].benchmark;
    all.push_back(&needer);
    if (is_named(modes[i])) by_mode[modes[i].mode->name].push_back(&needer);
    if (benchmark.name != benchmark.rule)
      by_case[benchmark.name.substr(benchmark.rule.size() + 1)].push_back(&needer);
  }

  std::vector<PlacedSteps> placed;
  if (has_all_cases) {
    share_steps({}, all, by_mode.size() > 1 ? 2 : 1, placed);
    for (const auto& [name, group] : by_mode) share_steps({"modes", name}, group, 1, placed);
  }
  // A case cannot add to one mode: its `modes` would replace the rule's.
  for (const auto& [name, group] : by_case) share_steps({"cases", name}, group, 1, placed);

  for (size_t i = 0; i < modes.size(); ++i) {
    for (const Step& step : needers[i].unplaced) {
      Suggestion& suggestion = suggestions[i].suggestion;
      suggestion.unexplained.push_back(
          {"rule", 0, "no place in it would give only this mode of this case: " + describe(step)});
      ++suggestion.unexplained_count;
    }
  }
  return placed;
}

}  // namespace assay
