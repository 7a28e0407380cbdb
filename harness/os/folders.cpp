// Folders and what lies below them. A tree is walked by descriptors, of which only two are open at
// a time, so that its depth is bounded by neither PATH_MAX, the limit on open files nor the stack.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"

namespace assay {
namespace {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

[[noreturn]] void fail_in_tree(std::string_view action, const std::string& path) {
  constexpr size_t kLongestShown = 400;
  const int cause = errno;
  const std::string shown = path.size() > kLongestShown ? one_line(path, kLongestShown) : path;
  errno = cause;
  fail_on(action, shown);
}

Descriptor open_folder_at(int parent, const char* name, int flags) {
  return Descriptor(::openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags));
}

std::vector<FolderEntry> read_entries(const Descriptor& folder, const std::string& path) {
  alignas(dirent64) char buffer[1 << 15];
  std::vector<FolderEntry> entries;
  while (const ssize_t filled = ::getdents64(folder.get(), buffer, sizeof buffer)) {
    if (filled < 0 && errno == ENOENT) break;  // removed meanwhile
    if (filled < 0) fail_in_tree("read", path);
    for (ssize_t at = 0; at < filled;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
      at += entry->d_reclen;
      const std::string name = entry->d_name;
      if (name == "." || name == "..") continue;
      struct stat status = {};
      if (entry->d_type == DT_UNKNOWN &&
          ::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 &&
          errno != ENOENT)
        fail_in_tree("read", path + "/" + name);
      entries.push_back({name, entry->d_type == DT_DIR || S_ISDIR(status.st_mode)});
    }
  }
  return entries;
}

// Nothing if there is no such folder.
Descriptor open_if_folder(const fs::path& path) {
  Descriptor folder = open_folder_at(AT_FDCWD, path.c_str(), 0);
  if (!folder && errno != ENOENT && errno != ENOTDIR) fail_on("read", path);
  return folder;
}

std::pair<dev_t, ino_t> identity_of(const Descriptor& folder) {
  struct stat status = {};
  ::fstat(folder.get(), &status);
  return {status.st_dev, status.st_ino};
}

enum class WalkEvent { kFile, kBeforeFolder, kAfterFolder };

// Calls visit(WalkEvent, descriptor of the folder that it is in, name, whole path) for all below
// `top`.
template <class Visitor>
void walk_tree(Descriptor top, std::string path, Visitor visit) {
  struct Level {
    std::vector<FolderEntry> left;
    std::pair<dev_t, ino_t> identity;
    size_t path_size;
  };
  Descriptor here = std::move(top);
  std::vector<Level> levels;
  levels.push_back({read_entries(here, path), identity_of(here), path.size()});
  while (true) {
    path.resize(levels.back().path_size);
    if (levels.back().left.empty()) {
      levels.pop_back();
      if (levels.empty()) return;
      here = open_folder_at(here.get(), "..", 0);
      if (!here) fail_in_tree("read", path);
      if (identity_of(here) != levels.back().identity)
        fail("{} was moved while it was being read", one_line(path));
      visit(WalkEvent::kAfterFolder, here.get(), path.substr(levels.back().path_size + 1), path);
      continue;
    }
    const FolderEntry entry = std::move(levels.back().left.back());
    levels.back().left.pop_back();
    path += "/" + entry.name;
    visit(entry.is_folder ? WalkEvent::kBeforeFolder : WalkEvent::kFile, here.get(), entry.name,
          path);
    if (!entry.is_folder) continue;
    Descriptor below = open_folder_at(here.get(), entry.name.c_str(), O_NOFOLLOW);
    if (!below && errno == ENOENT) continue;
    if (!below) fail_in_tree("read", path);
    std::vector<FolderEntry> entries = read_entries(below, path);
    if (entries.empty()) {  // which needs no permission to enter it
      visit(WalkEvent::kAfterFolder, here.get(), entry.name, path);
      continue;
    }
    levels.push_back({std::move(entries), identity_of(below), path.size()});
    here = std::move(below);
  }
}

}  // namespace

std::vector<std::string> list_folder(const fs::path& folder) {
  std::vector<std::string> found;
  if (const Descriptor open = open_if_folder(folder)) {
    for (FolderEntry& entry : read_entries(open, folder)) found.push_back(std::move(entry.name));
  }
  std::ranges::sort(found);
  return found;
}

bool is_new_or_empty_folder(const fs::path& path) {
  return !path.empty() &&
         (!is_present(path) || (fs::is_directory(path) && list_folder(path).empty()));
}

std::vector<std::string> list_tree(const fs::path& root) {
  std::vector<std::string> found;
  if (Descriptor top = open_if_folder(root)) {
    walk_tree(std::move(top), root,
              [&](WalkEvent event, int, const auto&, const std::string& path) {
                if (event == WalkEvent::kFile)
                  found.push_back(path.substr(root.native().size() + 1));
              });
  }
  std::ranges::sort(found);
  return found;
}

void remove_tree(const fs::path& path) {
  // With a slash after it, the name of a link means what it points to.
  if (!path.has_filename() && path.has_relative_path()) return remove_tree(path.parent_path());
  if (::rmdir(path.c_str()) == 0 || errno == ENOENT) return;
  if (std::error_code ignored; !fs::is_directory(fs::symlink_status(path, ignored))) {
    if (::unlink(path.c_str()) != 0 && errno != ENOENT && errno != ENOTDIR) fail_on("remove", path);
    return;
  }
  ::chmod(path.c_str(), 0700);
  Descriptor top = open_folder_at(AT_FDCWD, path.c_str(), O_NOFOLLOW);
  if (!top && errno == ENOENT) return;
  if (!top) fail_on("remove", path);

  // What can go does, so that one file which cannot does not keep the disk full.
  std::optional<std::pair<int, std::string>> first_failure;
  const auto remove = [&](WalkEvent event, int in, const std::string& name,
                          const std::string& whole) {
    if (event == WalkEvent::kBeforeFolder) {
      ::fchmodat(in, name.c_str(), 0700, 0);
    } else if (::unlinkat(in, name.c_str(), event == WalkEvent::kFile ? 0 : AT_REMOVEDIR) != 0) {
      const int cause = errno;
      if (cause != ENOENT && !first_failure) first_failure.emplace(cause, whole);
    }
  };
  walk_tree(std::move(top), path, remove);
  remove(WalkEvent::kAfterFolder, AT_FDCWD, path, path);
  if (!first_failure) return;
  errno = first_failure->first;
  fail_in_tree("remove", first_failure->second);
}

}  // namespace assay
