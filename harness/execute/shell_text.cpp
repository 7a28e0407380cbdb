#include "execute/shell_text.h"

#include "base/text.h"

namespace assay {

std::string shell_expansion(std::string_view value) {
  std::string word;
  for (const ValuePart& part : parts_of(value)) {
    if (part.variable.empty()) {
      word += shell_quote(part.text);
    } else if (part.fallback) {
      // An assignment is not split into words, so it needs no quotes around it.
      word += fmt::format("${{{}:-{}}}", part.variable, shell_expansion(*part.fallback));
    } else {
      word += fmt::format("\"${{{}-}}\"", part.variable);
    }
  }
  return word.empty() ? "''" : word;
}

std::vector<std::string> export_commands(const Variant& variant,
                                         const std::vector<EnvironmentLevel>& levels) {
  std::vector<std::string> commands = {"export ASSAY_VARIANT=" + shell_quote(variant.rule_name())};
  // In one command, since the values of a level do not see each other.
  const auto add = [&](const EnvironmentLevel& level) {
    std::string command = "export";
    for (const Assignment& one : level)
      command += " " + one.name + "=" + shell_expansion(one.value);
    if (!level.empty()) commands.push_back(command);
  };
  add(variant.variables);
  add(variant.env);
  for (const EnvironmentLevel& level : levels) add(level);

  Variant uncached = variant;
  uncached.cache = false;
  std::string set = "export";
  std::string unset = "unset";
  for (const auto& [name, value] : overrides_for(uncached, levels, {})) {
    if (value) set += " " + name + "=" + shell_quote(*value);
    if (!value) unset += " " + name;
  }
  commands.insert(commands.end(), {set, unset});
  return commands;
}

}  // namespace assay
