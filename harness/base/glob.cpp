#include "base/glob.h"

#include <fnmatch.h>

#include <filesystem>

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

std::string glob_for(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    const bool is_special = c == '\\' || is_glob({&c, 1});
    glob += is_special ? std::string(c == '\\' ? "[\\" : "[") + c + ']' : std::string(1, c);
  }
  return glob;
}

}  // namespace assay
