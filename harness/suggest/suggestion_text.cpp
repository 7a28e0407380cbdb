#include "suggest/suggestion_text.h"

#include "base/json_writing.h"
#include "base/text.h"
#include "base/yaml_tree.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

std::string movement_comment(const Movement& movement) {
  const std::string output = one_line(movement.output);
  if (movement.line == 0) return fmt::format("#   {}: {}\n", output, one_line(movement.one));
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
  return {{"mode", mode.mode},
          {"steps", json_list(suggestion.steps, step_json)},
          {"timer", timer},
          {"unexplained", json_list(suggestion.unexplained, movement_json)},
          {"unexplained_count", suggestion.unexplained_count}};
}

}  // namespace

std::string suggestion_yaml(const Suggestion& suggestion) {
  std::string text;
  if (suggestion.unexplained_count > 0) {
    text += "# No steps: this moves between runs, and nothing marks it as a time or other noise.\n";
    for (const Movement& movement : suggestion.unexplained) text += movement_comment(movement);
    const uint64_t more = suggestion.unexplained_count - suggestion.unexplained.size();
    if (more > 0) text += fmt::format("#   and {} more\n", more);
  }
  text += suggestion.steps.empty() ? "normalize: []\n"
                                   : "normalize:\n" + steps_yaml(suggestion.plain_steps(), "  ");
  if (suggestion.timer && suggestion.unexplained_count == 0)
    text += timer_comment(*suggestion.timer);
  return text;
}

std::string suggestion_yaml(const std::vector<ModeSuggestion>& modes) {
  if (modes.size() == 1) return suggestion_yaml(modes[0].suggestion);
  std::string text = "normalize: []\nmodes:\n";
  for (const ModeSuggestion& entry : modes) {
    text += fmt::format("  {}:\n", yaml_scalar(entry.mode));
    const std::string own = suggestion_yaml(entry.suggestion);
    for (const std::string_view line : split_lines(own)) text += fmt::format("    {}\n", line);
  }
  return text;
}

Json to_json(const std::vector<ModeSuggestion>& modes, const std::optional<std::string>& written) {
  return {{"modes", json_list(modes, mode_suggestion_json)}, {"written", or_null(written)}};
}

}  // namespace assay
