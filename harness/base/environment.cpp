#include "base/environment.h"

#include <algorithm>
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

// The offset of the brace that closes the one that `text` starts with, or npos.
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

std::vector<ValuePart> parts_of(std::string_view value) {
  std::vector<ValuePart> parts;
  const auto add_text = [&](std::string_view text) {
    if (text.empty()) return;
    if (parts.empty() || !parts.back().variable.empty()) parts.emplace_back();
    parts.back().text += text;
  };
  for (size_t dollar = 0; (dollar = value.find('$')) != std::string_view::npos;) {
    add_text(value.substr(0, dollar));
    value.remove_prefix(dollar + 1);
    if (const auto use = read_variable_use(value)) {
      parts.push_back({"", use->name, use->fallback});
      value.remove_prefix(use->size);
      continue;
    }
    add_text("$");
    if (value.starts_with('$')) value.remove_prefix(1);
  }
  add_text(value);
  return parts;
}

Expansion expand_variables(std::string_view text, const Environment& variables) {
  Expansion result;
  for (const auto& [plain, name, fallback] : parts_of(text)) {
    result.text += plain;
    if (name.empty()) continue;
    result.used.push_back(name);
    const auto found = variables.find(name);
    if (found != variables.end() && !(found->second.empty() && fallback)) {
      result.text += found->second;
    } else if (fallback) {
      const Expansion inner = expand_variables(*fallback, variables);
      result.text += inner.text;
      result.used.insert(result.used.end(), inner.used.begin(), inner.used.end());
      result.unset.insert(result.unset.end(), inner.unset.begin(), inner.unset.end());
    } else {
      result.unset.push_back(name);
    }
  }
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

bool names_variable(std::string_view text, const std::string& name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const size_t end = at + name.size();
    if ((at > 0 && is_name_character(before.back())) ||
        (end < text.size() && is_name_character(text[end])))
      continue;
    const size_t opening = before.rfind("((");
    const bool is_in_arithmetic =
        opening != std::string_view::npos && std::ranges::count(before.substr(opening), '(') >
                                                 std::ranges::count(before.substr(opening), ')');
    if (before.ends_with('$') || before.ends_with("${") || before.ends_with("${#") ||
        before.ends_with("${!") || is_in_arithmetic)
      return true;
  }
  return false;
}

bool is_variable_name(std::string_view name) {
  return !name.empty() && variable_name_size(name) == name.size();
}

std::string literal_value(std::string_view text) { return replace_all(text, "$", "$$"); }

}  // namespace assay
