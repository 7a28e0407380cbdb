#include "os/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "os/interrupt.h"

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

int flock_operation(FileLock::Kind kind) {
  return kind == FileLock::Kind::kShared ? LOCK_SH : LOCK_EX;
}

}  // namespace

void fail_on(std::string_view action, const fs::path& path) {
  const std::string cause = std::generic_category().message(errno);
  fail("cannot {} {}: {}", action, path.string(), cause);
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
  file_ = Descriptor(standard_input ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status = {};
  if (!file_ || ::fstat(file_.get(), &status) != 0) fail_on("read", path_);
  if (S_ISDIR(status.st_mode)) fail("cannot read {}: it is a folder", path_.string());
  // Files under /proc claim to be empty, and those under /sys to fill a page, and have no blocks.
  if (S_ISREG(status.st_mode) && status.st_blocks > 0 && !standard_input) size_ = status.st_size;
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

FileLock::FileLock(const fs::path& path, Kind kind)
    : file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!file_ && errno != ENOENT) fail_on("lock", path);
  // Some cluster file systems have no locks at all; there the work goes ahead without one.
  if (file_) retrying([&] { return ::flock(file_.get(), flock_operation(kind)); });
}

std::optional<FileLock> FileLock::try_take(const fs::path& path, Kind kind) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && ::flock(file.get(), flock_operation(kind) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return std::nullopt;
  }
  return FileLock(std::move(file));
}

}  // namespace assay
