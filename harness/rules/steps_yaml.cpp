#include "rules/steps_yaml.h"

#include "base/yaml_tree.h"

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

}  // namespace

std::vector<std::pair<std::string, std::string>> step_entries(const Step& step) {
  std::vector<std::pair<std::string, std::string>> entries;
  entries.emplace_back(name_of(step.kind),
                       step.kind == StepKind::kSort ? "true" : yaml_scalar(step.pattern));
  if (step.following > 0) entries.emplace_back("following", std::to_string(step.following));
  if (step.scope.from) entries.emplace_back("from", yaml_scalar(*step.scope.from));
  if (step.scope.until) entries.emplace_back("until", yaml_scalar(*step.scope.until));
  if (!step.in.empty()) entries.emplace_back("in", yaml_scalar(step.in));
  if (!step.why.empty()) entries.emplace_back("why", yaml_scalar(step.why));
  return entries;
}

std::string steps_yaml(const std::vector<Step>& steps, const std::string& indent) {
  std::string text;
  for (const Step& step : steps) {
    const char* lead = "- ";
    for (const auto& [key, value] : step_entries(step)) {
      text += fmt::format("{}{}{}: {}\n", indent, std::exchange(lead, "  "), key, value);
    }
  }
  return text;
}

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

}  // namespace assay
