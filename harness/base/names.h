// The words by which users know an enum's values. Declare `names_of(E)` beside the enum, in the
// order of its values; rules, reports and stored files then all spell them alike.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

template <class... Words>
constexpr auto names(Words... words) {
  return std::array<std::string_view, sizeof...(Words)>{words...};
}

template <class Enum>
concept NamedEnum = requires(Enum value) {
  names_of(value);
};

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto known = names_of(Enum{});
  for (size_t i = 0; i < known.size(); ++i) {
    if (known[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <NamedEnum Enum>
std::vector<std::string> all_names() {
  const auto known = names_of(Enum{});
  return {known.begin(), known.end()};
}

}  // namespace assay
