// Environment variables, and the levels of `env` that build them up: caller, variant, rule, mode.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace assay {

using Environment = std::map<std::string, std::string>;

struct Assignment {
  std::string name;
  std::string value;  // as written, before $VARIABLES are expanded
  Location where;

  bool operator==(const Assignment& other) const {
    return name == other.name && value == other.value;
  }
};

using EnvironmentLevel = std::vector<Assignment>;

// A piece of a value: plain text, or the use of a variable.
struct ValuePart {
  std::string text;
  std::string variable;
  std::optional<std::string_view> fallback;  // points into the value
};

std::vector<ValuePart> parts_of(std::string_view value);

struct Expansion {
  std::string text;
  std::vector<std::string> used;
  std::vector<std::string> unset;  // used without a fallback, and expanded to nothing
};

// Expands $NAME, ${NAME}, ${NAME:-fallback} and $$. Any other dollar stays as it is.
Expansion expand_variables(std::string_view text, const Environment& variables);

// Escapes `$`, so that expanding the variables in the result gives `text` again.
std::string literal_value(std::string_view text);

// `above` with the level's assignments added. Their values are expanded with `above`, so they do
// not see each other.
Environment with_level(Environment above, const EnvironmentLevel& level);

// Whether shell text uses the variable: as $NAME, ${NAME%.c} or ${#NAME}, or as the bare name in
// arithmetic.
bool names_variable(std::string_view text, const std::string& name);

bool is_variable_name(std::string_view name);

}  // namespace assay
