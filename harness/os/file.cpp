#include "os/file.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "base/error.h"
#include "os/interrupt.h"
#include "os/notice.h"

namespace assay {
namespace {

// Returns what `call` returns, calling it again after a signal that does not end assay.
template <class Call>
auto retrying(Call call) {
  while (true) {
    throw_if_interrupted();
    const auto result = call();
    if (result >= 0 || errno != EINTR) return result;
  }
}

bool is_closed(int descriptor) {
  const int flags = ::fcntl(descriptor, F_GETFL);
  return flags < 0 || (flags & O_PATH) != 0;
}

// Files under /proc claim to be empty, and those under /sys to fill a page. They have no blocks,
// but neither has a sparse file, or on some file systems a small one.
bool has_true_size(const Descriptor& file, const struct stat& status) {
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return false;
  struct statfs system = {};
  return status.st_blocks > 0 ||
         (::fstatfs(file.get(), &system) == 0 && system.f_type != SYSFS_MAGIC &&
          system.f_type != PROC_SUPER_MAGIC);
}

// Nothing if there is no such file.
Descriptor open_to_lock(const fs::path& path, FileLock::Kind kind) {
  // NFS gives an exclusive lock only on a file that is open for writing.
  Descriptor file(kind == FileLock::Kind::kExclusive ? ::open(path.c_str(), O_RDWR | O_CLOEXEC)
                                                     : -1);
  if (!file) file = Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno != ENOENT && errno != ENOTDIR) fail_on("lock", path);
  return file;
}

// False if someone else has the lock. Closes a file that cannot be locked at all.
bool try_lock(Descriptor& file, FileLock::Kind kind) {
  const int operation = kind == FileLock::Kind::kShared ? LOCK_SH : LOCK_EX;
  if (!file || ::flock(file.get(), operation | LOCK_NB) == 0) return true;
  if (errno == EWOULDBLOCK || errno == EINTR) return false;
  file = {};
  return true;
}

}  // namespace

void fail_on(std::string_view action, const fs::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw SystemError(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

// The filler is a folder, because with /dev/null a read of /dev/stdin would open that anew and
// succeed as empty.
void reserve_standard_descriptors() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0 && ::open("/", O_PATH | O_CLOEXEC) < 0)
      fail_on("open", "/");
  }
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

FileWriter::FileWriter(fs::path path, Existing existing) : path_(std::move(path)) {
  const int how = existing == Existing::kAppend ? O_APPEND : O_TRUNC;
  file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | how, 0666));
  if (!file_) fail_on("write", path_);
}

void FileWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_on("write", path_);
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
}

void FileWriter::sync() {
  if (::fsync(file_.get()) != 0 && errno != EINVAL) fail_on("write", path_);
}

void FileWriter::close() {
  if (::close(file_.release()) != 0 && errno != EINTR) fail_on("write", path_);
}

FileSource::FileSource(fs::path path) : path_(std::move(path)) {
  const bool standard_input = path_ == "-";
  if ((standard_input || path_ == "/dev/stdin") && is_closed(STDIN_FILENO))
    throw SystemError("cannot read standard input: it is closed");
  file_ = Descriptor(standard_input ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status = {};
  if (!file_ || ::fstat(file_.get(), &status) != 0) fail_on("read", path_);
  if (S_ISDIR(status.st_mode)) fail("cannot read {}: it is a folder", path_.string());
  if (!standard_input && has_true_size(file_, status)) size_ = status.st_size;
  if (S_ISFIFO(status.st_mode)) ::fcntl(file_.get(), F_SETPIPE_SZ, 1 << 20);
}

size_t FileSource::read(std::span<char> into) {
  size_t filled = 0;
  while (filled < into.size()) {
    const ssize_t count =
        retrying([&] { return ::read(file_.get(), into.data() + filled, into.size() - filled); });
    if (count < 0) fail_on("read", path_);
    if (count == 0) break;
    filled += static_cast<size_t>(count);
  }
  position_ += filled;
  if (filled < into.size() && size_ && position_ < *size_) fail_shrunk();
  return filled;
}

void FileSource::read_at(uint64_t offset, std::span<char> into) const {
  while (!into.empty()) {
    const ssize_t count = retrying(
        [&] { return ::pread(file_.get(), into.data(), into.size(), static_cast<off_t>(offset)); });
    if (count < 0) fail_on("read", path_);
    if (count == 0) fail_shrunk();
    into = into.subspan(static_cast<size_t>(count));
    offset += static_cast<uint64_t>(count);
  }
}

void FileSource::fail_shrunk() const {
  fail("{} shrank while it was being read; is something still writing it?", path_.string());
}

// Polls for the lock, because Ctrl-C would wake only one of the threads that wait in flock().
FileLock::FileLock(const fs::path& path, Kind kind, std::string_view holder)
    : file_(open_to_lock(path, kind)) {
  constexpr std::chrono::milliseconds kPause(10);
  constexpr int kSilentTries = 200;
  for (int tries = 1; !try_lock(file_, kind); ++tries) {
    throw_if_interrupted();
    if (tries == kSilentTries && !holder.empty())
      print_notice(fmt::format("waiting for {}, which has locked {}", holder, path.string()));
    std::this_thread::sleep_for(kPause);
  }
}

std::optional<FileLock> FileLock::try_take(const fs::path& path, Kind kind) {
  Descriptor file = open_to_lock(path, kind);
  if (!try_lock(file, kind)) return std::nullopt;
  return FileLock(std::move(file));
}

}  // namespace assay
