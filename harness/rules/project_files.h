// How the reader of rules looks at the project's files. Tests put their own functions here.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace assay {

enum class PathKind { kMissing, kFile, kFolder };

// Paths are absolute or relative to the project. Where `look_at` is unset, no path is checked.
struct ProjectFiles {
  std::function<PathKind(const std::string& path)> look_at;
  // The paths that a glob matches, relative to `folder`.
  std::function<std::vector<std::string>(const std::string& folder, const std::string& glob)> find;
  // The last few bytes of a file, after its byte-order mark if it has one.
  std::function<std::string(const std::string& path)> read_end;
};

// `folder`/`path` in its normal form.
inline std::string path_in(const std::string& folder, const std::string& path) {
  return (std::filesystem::path(folder) / path).lexically_normal().string();
}

}  // namespace assay
