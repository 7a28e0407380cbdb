#include "rules/yaml_writing.h"

#include <utility>

#include "base/json.h"
#include "base/text.h"
#include "base/yaml_tree.h"

namespace assay {

std::string flow_yaml(const Json& value, bool as_json) {
  if (value.is_string() && !as_json) return yaml_scalar(value.get<std::string>());
  if (!value.is_structured()) return std::string(trim(json_text(value, -1)));
  std::vector<std::string> parts;
  for (const auto& entry : value.items()) {
    const std::string key = value.is_object() ? flow_yaml(entry.key(), as_json) + ": " : "";
    parts.push_back(key + flow_yaml(entry.value(), as_json));
  }
  return value.is_object() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

std::string block_yaml(const Json& value, const std::string& margin) {
  std::string text;
  for (const auto& part : value.items()) {
    if (value.is_object()) {
      text += fmt::format("{}{}:\n{}", margin, yaml_scalar(part.key()),
                          block_yaml(part.value(), margin + "  "));
      continue;
    }
    const char* lead = "- ";
    for (const auto& entry : part.value().items()) {
      text += fmt::format("{}{}{}: {}\n", margin, std::exchange(lead, "  "), entry.key(),
                          flow_yaml(entry.value(), false));
    }
  }
  return text;
}

}  // namespace assay
