#include "base/environment.h"

#include <optional>
#include <utility>

#include "base/text.h"

namespace assay {
namespace {

size_t variable_name_size(std::string_view text) {
  size_t size = 0;
  while (size < text.size() &&
         (is_letter(text[size]) || text[size] == '_' || (size > 0 && is_digit(text[size])))) {
    ++size;
  }
  return size;
}

struct VariableUse {
  std::string name;
  std::optional<std::string_view> fallback;
  size_t size = 0;
};

// Of the brace that `text` starts with.
size_t closing_brace(std::string_view text) {
  constexpr size_t kDeepest = 16;
  size_t depth = 1;
  for (size_t at = 1; at < text.size() && depth <= kDeepest; ++at) {
    depth += text[at] == '{' && text[at - 1] == '$';
    if (text[at] == '}' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

// `text` follows a dollar.
std::optional<VariableUse> read_variable_use(std::string_view text) {
  const bool braced = text.starts_with('{');
  const std::string name(text.substr(braced, variable_name_size(text.substr(braced))));
  if (name.empty()) return std::nullopt;
  if (!braced) return VariableUse{name, std::nullopt, name.size()};
  const size_t close = closing_brace(text);
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view rest = Span{1 + name.size(), close}.of(text);
  if (rest.empty()) return VariableUse{name, std::nullopt, close + 1};
  if (rest.starts_with(":-")) return VariableUse{name, rest.substr(2), close + 1};
  return std::nullopt;
}

}  // namespace

Expansion expand_variables(std::string_view text, const Environment& variables) {
  Expansion result;
  for (size_t dollar = 0; (dollar = text.find('$')) != std::string_view::npos;) {
    result.text += text.substr(0, dollar);
    text.remove_prefix(dollar + 1);
    const auto use = read_variable_use(text);
    if (!use) {
      result.text += '$';
      if (text.starts_with('$')) text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(use->size);
    result.used.push_back(use->name);
    const auto found = variables.find(use->name);
    if (found != variables.end() && !(found->second.empty() && use->fallback)) {
      result.text += found->second;
    } else if (use->fallback) {
      const Expansion fallback = expand_variables(*use->fallback, variables);
      result.text += fallback.text;
      result.used.insert(result.used.end(), fallback.used.begin(), fallback.used.end());
      result.unset.insert(result.unset.end(), fallback.unset.begin(), fallback.unset.end());
    } else {
      result.unset.push_back(use->name);
    }
  }
  result.text += text;
  return result;
}

Environment with_level(Environment above, const EnvironmentLevel& level) {
  std::vector<std::string> values;
  values.reserve(level.size());
  for (const Assignment& assignment : level)
    values.push_back(expand_variables(assignment.value, above).text);
  for (size_t i = 0; i < level.size(); ++i) above[level[i].name] = std::move(values[i]);
  return above;
}

bool is_variable_name(std::string_view name) {
  return !name.empty() && variable_name_size(name) == name.size();
}

}  // namespace assay
