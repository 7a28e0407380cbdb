// The one glob matcher. As in the shell, `*` and `?` in a path match neither `/` nor a leading dot.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

constexpr bool is_glob(std::string_view text) {
  return text.find_first_of("*?[") != std::string_view::npos;
}

// Matches the name of a benchmark, a variant, a case or a field, in which `*` stands for any text.
// A name always matches itself, even if it holds brackets.
bool name_matches(const std::string& pattern, const std::string& name);

// `**` is any number of folders. Each part of the path matches itself.
bool path_matches(const std::string& pattern, const std::string& path);

// Like name_matches(), but also true if `pattern` names a group that `name` is in, as "unit" does
// for "unit/sum".
bool name_or_group_matches(const std::string& pattern, const std::string& name);

// A glob that matches `text` and nothing else.
std::string glob_for(std::string_view text);

// Many patterns for name_or_group_matches(). Only those that are globs are tried one by one.
class NamePatterns {
 public:
  void add(const std::string& pattern);

  // The indices, in the order of add(), of the patterns that match.
  std::vector<size_t> matching(const std::string& name) const;

 private:
  std::multimap<std::string, size_t, std::less<>> as_written_;
  std::vector<std::pair<std::string, size_t>> globs_;
};

}  // namespace assay
