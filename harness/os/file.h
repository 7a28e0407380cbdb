// An open file. Every failure is an Error that names the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/byte_source.h"

namespace assay {

namespace fs = std::filesystem;

// Throws the SystemError "cannot ACTION PATH: <errno's text>".
[[noreturn]] void fail_on(std::string_view action, const fs::path& path);

// Fills those of the descriptors 0 to 2 that are closed with one that can be neither read nor
// written, so that no file of assay's own is taken for its input or gets its output.
void reserve_standard_descriptors();

// Owns a file descriptor, and closes it. A negative number means none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

class FileWriter {
 public:
  enum class Existing { kReplace, kAppend };

  explicit FileWriter(fs::path path, Existing existing = Existing::kReplace);

  void write(std::string_view bytes);
  void sync();

  // Call this to learn of all errors: on a network file system, a full disk shows only here.
  void close();

 private:
  fs::path path_;
  Descriptor file_;
};

// Reads a file or a pipe; "-" is standard input. A file that shrinks meanwhile is an Error. It is
// read, not mapped, because that would be a crash.
class FileSource : public ByteSource {
 public:
  explicit FileSource(fs::path path);

  const fs::path& path() const { return path_; }

  size_t read(std::span<char> into) override;
  std::optional<uint64_t> size() const override { return size_; }
  void read_at(uint64_t offset, std::span<char> into) const override;

 private:
  [[noreturn]] void fail_shrunk() const;

  fs::path path_;
  Descriptor file_;
  std::optional<uint64_t> size_;
  uint64_t position_ = 0;
};

// An advisory lock on a file or a folder, which ends with this object or with the process. Where
// the path does not exist, or its file system has no locks, the work goes ahead without one.
class FileLock {
 public:
  enum class Kind { kShared, kExclusive };

  // Waits for the lock. If that takes long and there is a `holder`, it says whom it waits for.
  FileLock(const fs::path& path, Kind kind, std::string_view holder = "");

  // Nothing if someone else holds it.
  static std::optional<FileLock> try_take(const fs::path& path, Kind kind);

 private:
  explicit FileLock(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

}  // namespace assay
