#include "suggest/suggestion_text.h"

#include <algorithm>

#include "base/json_writing.h"
#include "base/text.h"
#include "base/yaml_tree.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

std::string movement_comment(const Movement& movement) {
  const std::string output = one_line(movement.output);
  if (movement.line == 0) return fmt::format("#   {}: {}\n", output, one_line(movement.one, 500));
  const std::string place = fmt::format("{}:{}", output, movement.line);
  return fmt::format("#   {}  {}\n#   {:{}}  {}\n", place, one_line(movement.one), "", place.size(),
                     one_line(movement.other));
}

std::string timer_comment(const Timer& timer) {
  std::string keys =
      fmt::format("match: {}, unit: {}", yaml_scalar(timer.match), name_of(timer.unit));
  if (timer.scope.from) keys += ", from: " + yaml_scalar(*timer.scope.from);
  if (timer.scope.until) keys += ", until: " + yaml_scalar(*timer.scope.until);
  return "# To measure speedups by the program's own clock, add:\n# timer: {" + keys + "}\n";
}

Json mode_suggestion_json(const ModeSuggestion& mode) {
  const Suggestion& suggestion = mode.suggestion;
  Json timer;
  if (suggestion.timer) {
    timer = {{"match", suggestion.timer->match}, {"unit", name_of(suggestion.timer->unit)}};
    put_scope_keys(timer, suggestion.timer->scope);
  }
  const auto step_json = [](const SuggestedStep& suggested) {
    Json json = rule_step_json(suggested.step);
    json["guess"] = suggested.guess;
    return json;
  };
  const auto movement_json = [](const Movement& moved) -> Json {
    if (moved.line == 0) return {{"output", moved.output}, {"message", moved.one}};
    return {{"output", moved.output}, {"line", moved.line}, {"texts", {moved.one, moved.other}}};
  };
  return {{"benchmark", mode.benchmark.empty() ? Json() : Json(mode.benchmark)},
          {"mode", mode.mode},
          {"steps", json_list(suggestion.steps, step_json)},
          {"timer", timer},
          {"unexplained", json_list(suggestion.unexplained, movement_json)},
          {"unexplained_count", suggestion.unexplained_count},
          {"notes", suggestion.notes}};
}

std::string remarks_on(const Suggestion& suggestion) {
  std::string text;
  for (const std::string& note : suggestion.notes) text += "# " + one_line(note, 400) + "\n";
  if (suggestion.unexplained_count == 0) return text;
  text += "# Unexplained: this moves between runs, and is not known to be a time or other noise.\n";
  for (const Movement& movement : suggestion.unexplained) text += movement_comment(movement);
  const uint64_t more = suggestion.unexplained_count - suggestion.unexplained.size();
  return more > 0 ? text + fmt::format("#   and {} more\n", more) : text;
}

// Neighbours that share the start of their paths, such as "modes", write those keys once.
std::string placed_yaml(const std::vector<PlacedSteps>& all) {
  std::string text;
  std::vector<std::string> above;
  for (const auto& [path, steps] : all) {
    if (steps.empty()) continue;
    auto depth = static_cast<size_t>(std::ranges::mismatch(path, above).in1 - path.begin());
    for (; depth < path.size(); ++depth)
      text += std::string(2 * depth, ' ') + yaml_scalar(path[depth]) + ":\n";
    const std::string margin(2 * path.size(), ' ');
    text += margin + "normalize:\n" + steps_yaml(steps, margin + "  ");
    above = path;
  }
  return text.starts_with("normalize:") ? text : "normalize: []\n" + text;
}

}  // namespace

std::string suggestion_yaml(const Suggestion& suggestion) {
  return suggestion_yaml(
      RuleSuggestion{{{kDefaultMode, suggestion}}, {{{}, suggestion.plain_steps()}}});
}

std::string suggestion_yaml(const RuleSuggestion& suggestion) {
  std::string remarks;
  std::vector<std::string> timers;
  for (const ModeSuggestion& entry : suggestion.modes) {
    const std::string own = remarks_on(entry.suggestion);
    if (!own.empty() && suggestion.modes.size() > 1)
      remarks += "# " + one_line(label_of(entry.benchmark, entry.mode)) + ":\n";
    remarks += own;
    if (!entry.suggestion.timer || entry.suggestion.unexplained_count > 0) continue;
    std::string timer = timer_comment(*entry.suggestion.timer);
    if (std::ranges::count(timers, timer) == 0) timers.push_back(std::move(timer));
  }
  return remarks + placed_yaml(suggestion.placed) + join(timers, "");
}

Json to_json(const std::vector<ModeSuggestion>& modes, const std::optional<std::string>& written) {
  return {{"modes", json_list(modes, mode_suggestion_json)}, {"written", or_null(written)}};
}

}  // namespace assay
