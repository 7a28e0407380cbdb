// What git knows, where there is git.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

// The commit of HEAD. Empty outside a repository.
std::string git_commit(const std::filesystem::path& folder);

// Where the folder was cloned from, alike for every clone and way of access:
// "host/owner/name/folder", or the path of the first repository if that is on this machine. Empty
// if it is no clone.
std::string git_origin(const std::filesystem::path& folder);

// Removes the query from an origin that was read from a stored run, since it may hold a token.
std::string without_query(std::string_view origin);

// "Name <address>" from git, or else the login name.
std::string user_identity(const std::filesystem::path& folder);

// The working trees that hold a folder, the innermost first.
std::vector<std::filesystem::path> working_trees_around(std::filesystem::path folder);

// Where a folder is at some revision of the repository that it is in.
struct GitSource {
  std::filesystem::path top;   // of the working tree
  std::filesystem::path path;  // below it
  std::string commit;
};

// Throws an Error if the folder is not in git, or there is no such revision.
GitSource find_in_git(const std::filesystem::path& folder, const std::string& revision);

// Writes the folder as it was, with its submodules and what its links lead to, to `to`/`path`. It
// touches neither the working tree nor the index. Returns what it wrote: the folder, and then each
// submodule. Nothing if the revision has no such folder.
std::vector<GitSource> export_from_git(const GitSource& source, const std::filesystem::path& to);

// Whether the commit has a submodule in that folder of the working tree.
bool records_submodule(const GitSource& source, const std::filesystem::path& folder);

// These give paths from the top of the working tree, and do not look into submodules.
std::vector<std::string> tracked_files(const std::filesystem::path& top);
std::vector<std::string> untracked_files(const std::filesystem::path& top);  // and not ignored
std::vector<std::string> files_changed_since(const GitSource& source);

}  // namespace assay
