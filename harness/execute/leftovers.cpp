#include "execute/leftovers.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>

#include "os/compiled_files.h"
#include "os/files.h"

namespace assay {
namespace {

void make_oldest(const fs::path& file) {
  const std::array<timespec, 2> times = {{{kCompiledFileTime, 0}, {kCompiledFileTime, 0}}};
  if (::utimensat(AT_FDCWD, file.c_str(), times.data(), 0) != 0) fail_on("write", file);
}

}  // namespace

Leftovers::Leftovers(fs::path copy, const TreeState& state) : copy_(std::move(copy)) {
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISREG(entry.mode) || entry.modified != kCompiledFileTime * 1'000'000'000) continue;
    files_.emplace_back(entry.name);
    // Reading it then moves its time of access, under relatime too.
    make_oldest(copy_ / entry.name);
  }
}

std::vector<fs::path> Leftovers::reused() const {
  std::vector<fs::path> found;
  struct statvfs disk = {};
  if (files_.empty() || ::statvfs(copy_.c_str(), &disk) != 0) return found;
  for (const fs::path& file : files_) {
    struct stat status = {};
    if (::lstat((copy_ / file).c_str(), &status) == 0 &&
        status.st_mtim.tv_sec == kCompiledFileTime &&
        (status.st_atim.tv_sec != kCompiledFileTime || (disk.f_flag & ST_NOATIME) != 0))
      found.push_back(file);
  }
  return found;
}

void build_again_without(const std::vector<fs::path>& reused, const fs::path& copy,
                         const std::function<void()>& copy_again,
                         const std::function<bool()>& build) {
  const fs::path first = copy.string() + ".first";
  fs::rename(copy, first);
  copy_again();
  for (const fs::path& file : reused) fs::remove(copy / file);
  // An empty file may be a stamp that says that they have been made.
  const TreeState state(copy);
  for (const TreeEntry& entry : state.entries()) {
    if (S_ISREG(entry.mode) && entry.size == 0) make_oldest(copy / entry.name);
  }
  if (!build()) {
    remove_tree(copy);
    return fs::rename(first, copy);
  }
  for (const fs::path& file : reused) {
    if (!fs::exists(copy / file) && fs::exists((copy / file).parent_path()))
      fs::rename(first / file, copy / file);
  }
  remove_tree(first);
}

}  // namespace assay
