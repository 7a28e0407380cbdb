// The one glob matcher. As in the shell, `*` and `?` pass over `/` and a leading dot in a path.
#pragma once

#include <string>
#include <string_view>

namespace assay {

constexpr bool is_glob(std::string_view text) {
  return text.find_first_of("*?[") != std::string_view::npos;
}

// For a benchmark, a variant or a case, where `*` matches any text. A name matches itself.
bool name_matches(const std::string& pattern, const std::string& name);

// `**` is any number of folders. Each part of the path matches itself.
bool path_matches(const std::string& pattern, const std::string& path);

// Also if `pattern` names a group that `name` is in, as "unit" does for "unit/sum".
bool name_or_group_matches(const std::string& pattern, const std::string& name);

// A glob that matches `text` and nothing else.
std::string glob_for(std::string_view text);

}  // namespace assay
