#include "store/disk.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "os/files.h"

namespace assay {
namespace {

// A file's new name survives a crash only once its folder has been synced.
void sync_folder_of(const fs::path& path) {
  const Descriptor folder(::open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) ::fsync(folder.get());
}

}  // namespace

void Disk::write(const fs::path& path, ByteSource& content) {
  make_folders(path.parent_path());
  FileWriter file(path);
  read_in_pieces(content, [&](std::string_view piece) { file.write(piece); });
  file.sync();
  file.close();
}

void Disk::rename(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  if (::rename(from.c_str(), to.c_str()) != 0) fail_on("write", to);
  sync_folder_of(to);
}

bool Disk::exchange(const fs::path& one, const fs::path& other) {
  if (::renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0) {
    sync_folder_of(other);
    return true;
  }
  if (errno != EINVAL && errno != ENOSYS && errno != EOPNOTSUPP && errno != EXDEV)
    fail_on("write", other);
  return false;
}

void Disk::remove(const fs::path& path) { remove_tree(path); }

std::optional<std::string> why_not_movable(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(to)) return display_path(to) + " is not a folder";
  if (::access(to.c_str(), W_OK | X_OK) != 0) {
    const std::string cause = std::generic_category().message(errno);
    return display_path(to) + ": " + cause;
  }
  // Two mounts of one disk have the same st_dev, so only rename() can tell. It reports EXDEV before
  // it looks for the file, so the file need not exist.
  if (::rename((from / ".absent").c_str(), (to / ".absent").c_str()) != 0 && errno == EXDEV) {
    return display_path(to) +
           " is on another file system than baselines/, so it cannot be changed in one step; link "
           "or mount baselines/ as a whole";
  }
  return std::nullopt;
}

}  // namespace assay
