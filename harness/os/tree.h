// Copying, summing up and searching whole folders. Nothing here follows a link to a folder unasked.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/file.h"
#include "os/file_copy.h"

namespace assay {

struct CopyOptions {
  std::vector<std::string> link;    // relative paths that become links to the original
  std::vector<fs::path> leave_out;  // absolute paths
  // Relative paths of the files and folders to copy, if not all. A link among them is followed.
  std::optional<std::vector<std::string>> only;
  std::map<std::string, fs::path> link_targets;  // of those that do not lead into the original
  // Absolute paths of links that are copied as if what they lead to stood in their place.
  const std::set<fs::path>* grafts = nullptr;
  CopyTime time = CopyTime::kSame;
};

// The copy is writable and keeps the times that make goes by; `.git` is left out unless it is
// linked. A link that stays inside `from` stays inside the copy. One that leaves it becomes a copy
// of its file, or a link to its folder.
void copy_tree(const fs::path& from, const fs::path& to, const CopyOptions& options = {});

// A checksum of the names and contents below `root`. `leave_out` names folders at the top.
std::string tree_checksum(const fs::path& root, const std::vector<std::string>& leave_out = {});

// Which links to folders a glob follows. With kFollow, `**` still follows none. kFollowInside
// follows the links that stay below the root, with `**` too, and may give only one of the names
// that a file has through them.
enum class FolderLinks { kPassOver, kFollow, kFollowInside };

// What matches a relative path or glob, relative to `root` and sorted. A name that exists as it is
// written matches itself too. As in the shell, `*` passes over names that start with a dot; `**`
// is any number of folders.
std::vector<std::string> find_matches(const fs::path& root, const std::string& pattern,
                                      FolderLinks links = FolderLinks::kPassOver);

// Goes by the names alone. A folder counts as inside itself.
bool is_inside(const fs::path& path, const fs::path& folder);

}  // namespace assay
