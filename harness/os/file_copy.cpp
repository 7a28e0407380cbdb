#include "os/file_copy.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "os/compiled_files.h"
#include "os/interrupt.h"

namespace assay {
namespace {

// Closes the file, and waits until no child has it open either. A process that another thread has
// just started holds every descriptor until it execs, and a program that is open for writing cannot
// be run. A lock on the descriptor ends with its last copy.
void close_in_all_processes(Descriptor file, const fs::path& path) {
  if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0) return;
  file = Descriptor();
  const Descriptor reader(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (reader) ::flock(reader.get(), LOCK_SH);
}

// Compiled files get the oldest time. Some archives and package stores date all their files to
// 1970, so other files move up to a day after that time.
timespec time_in_source_copy(const fs::path& file, timespec own) {
  constexpr int64_t kOldestOther = kCompiledFileTime + 24 * 60 * 60;
  if (is_compiled_file(file)) return {kCompiledFileTime, 0};
  return own.tv_sec < kOldestOther ? timespec{kOldestOther, 0} : own;
}

}  // namespace

void copy_file_with_times(const fs::path& from, const fs::path& to, CopyTime time) {
  constexpr size_t kPiece = 64 << 20;
  const Descriptor original(::open(from.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status = {};
  if (!original || ::fstat(original.get(), &status) != 0) fail_on("copy", from);
  const mode_t mode = (status.st_mode & 0777) | S_IWUSR;
  Descriptor copy(::open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!copy || ::fchmod(copy.get(), mode) != 0) fail_on("write", to);
  for (ssize_t count = ::ioctl(copy.get(), FICLONE, original.get()) == 0 ? 0 : 1; count != 0;) {
    throw_if_interrupted();
    count = ::sendfile(copy.get(), original.get(), nullptr, kPiece);
    if (count < 0 && errno != EINTR) fail_on("write", to);
  }
  std::array<timespec, 2> times = {status.st_atim, status.st_mtim};
  if (time == CopyTime::kCompiledIsOldest) times[1] = time_in_source_copy(from, status.st_mtim);
  if (::futimens(copy.get(), times.data()) != 0) fail_on("write", to);
  if ((mode & S_IXUSR) != 0) close_in_all_processes(std::move(copy), to);
}

bool file_holds_any(const fs::path& path, const std::vector<std::string>& texts) {
  constexpr uint64_t kPiece = 1 << 20;
  const size_t overlap = std::ranges::max(texts, {}, &std::string::size).size();
  const FileSource file(path);
  const uint64_t size = file.size().value_or(0);
  std::string piece;
  for (uint64_t start = 0; start < size; start += kPiece) {
    piece.resize(std::min(kPiece + overlap, size - start));
    file.read_at(start, piece);
    for (const std::string& text : texts) {
      if (::memmem(piece.data(), piece.size(), text.data(), text.size())) return true;
    }
  }
  return false;
}

}  // namespace assay
