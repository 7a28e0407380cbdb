#include "base/glob.h"

#include <fnmatch.h>

#include <filesystem>
#include <set>

namespace assay {
namespace {

using PathPart = std::filesystem::path::const_iterator;

bool parts_match(PathPart pattern, const PathPart& pattern_end, PathPart name,
                 const PathPart& name_end) {
  if (pattern == pattern_end || name == name_end) return pattern == pattern_end && name == name_end;
  const bool any_depth = *pattern == "**";
  if (any_depth && parts_match(std::next(pattern), pattern_end, name, name_end)) return true;
  if (*pattern != *name && fnmatch(pattern->c_str(), name->c_str(), FNM_PERIOD) != 0) return false;
  return (any_depth && parts_match(pattern, pattern_end, std::next(name), name_end)) ||
         parts_match(std::next(pattern), pattern_end, std::next(name), name_end);
}

}  // namespace

bool name_matches(const std::string& pattern, const std::string& name) {
  return pattern == name || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

bool path_matches(const std::string& pattern, const std::string& path) {
  const auto wanted = std::filesystem::path(pattern).lexically_normal();
  const auto given = std::filesystem::path(path).lexically_normal();
  return parts_match(wanted.begin(), wanted.end(), given.begin(), given.end());
}

bool name_or_group_matches(const std::string& pattern, const std::string& name) {
  return name_matches(pattern, name) ||
         name.starts_with(pattern.ends_with('/') ? pattern : pattern + "/");
}

void NamePatterns::add(const std::string& pattern) {
  const size_t place = as_written_.size();
  as_written_.emplace(pattern, place);
  if (is_glob(pattern) || pattern.find('\\') != std::string::npos)
    globs_.emplace_back(pattern, place);
}

std::vector<size_t> NamePatterns::matching(const std::string& name) const {
  std::set<size_t> places;
  const auto add_written = [&](size_t size) {
    const auto [first, last] = as_written_.equal_range(std::string_view(name).substr(0, size));
    for (auto entry = first; entry != last; ++entry) places.insert(entry->second);
  };
  add_written(name.size());
  for (size_t slash = name.find('/'); slash != name.npos; slash = name.find('/', slash + 1)) {
    add_written(slash);
    add_written(slash + 1);
  }
  for (const auto& [glob, place] : globs_) {
    if (name_matches(glob, name)) places.insert(place);
  }
  return {places.begin(), places.end()};
}

std::string glob_for(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    if (c == '\\') {
      glob += R"([\\])";
    } else if (is_glob({&c, 1})) {
      glob += {'[', c, ']'};
    } else {
      glob += c;
    }
  }
  return glob;
}

}  // namespace assay
