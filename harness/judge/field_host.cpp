#include "judge/field_host.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/text.h"
#include "compare/input.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/process_group.h"

namespace assay {
namespace {

fs::path reader_program(Format format) {
  return support_folder() / fmt::format("assay-{}", name_of(format));
}

// A file of assay's own, which goes with this object.
class TemporaryCopy : public ByteSource {
 public:
  explicit TemporaryCopy(ByteSource& source) {
    write_file(path(), source);
    size_ = fs::file_size(path());
    file_.emplace(path());
  }

  fs::path path() const { return folder_.path() / "copy"; }

  size_t read(std::span<char> into) override { return file_->read(into); }
  std::optional<uint64_t> size() const override { return size_; }
  void read_at(uint64_t offset, std::span<char> into) const override {
    file_->read_at(offset, into);
  }

 private:
  TemporaryFolder folder_;
  uint64_t size_ = 0;
  std::optional<FileSource> file_;
};

// Starts the program of readers/ for a file, and gives the messages that it prints.
class ReaderProgram : public ByteSource {
 public:
  ReaderProgram(Format format, ByteSource& file) : format_(format) {
    if (!is_present(reader_program(format))) throw MissingLibrary(*missing_library(format));
    std::array<int, 2> ends = {};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_on("make a pipe for", reader_program(format));
    pipe_ = Descriptor(ends[0]);
    const Descriptor out(ends[1]);
    ::fcntl(pipe_.get(), F_SETPIPE_SZ, 1 << 20);
    const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
    if (!null) fail_on("open", "/dev/null");
    Environment env = caller_environment();
    // Nothing writes the file now, and cluster file systems refuse the lock.
    env["HDF5_USE_FILE_LOCKING"] = "FALSE";
    try {
      group_.emplace(std::vector<std::string>{reader_program(format), path_of(file)}, env,
                     fs::path(), StandardStreams{null.get(), out.get(), null.get()});
    } catch (const std::system_error& error) {
      throw SystemError(fmt::format("cannot start {}: {}", reader_program(format).string(),
                                    error.code().message()));
    }
  }

  size_t read(std::span<char> into) override {
    size_t filled = 0;
    while (filled < into.size() && group_) {
      const ssize_t count = ::read(pipe_.get(), into.data() + filled, into.size() - filled);
      if (count < 0 && errno != EINTR) fail_on("read from", reader_program(format_));
      throw_if_interrupted();
      if (count == 0) explain_end();
      filled += static_cast<size_t>(std::max<ssize_t>(count, 0));
    }
    return filled;
  }

 private:
  fs::path path_of(ByteSource& file) {
    const ByteSource& origin = origin_of(file);
    if (const auto* copy = dynamic_cast<const TemporaryCopy*>(&origin))
      return fs::absolute(copy->path());
    // Not as /dev/stdin or the like, which would mean another file to the program.
    if (const auto* on_disk = dynamic_cast<const FileSource*>(&origin)) {
      std::error_code error;
      fs::path path = fs::canonical(on_disk->path(), error);
      if (!error) return path;
    }
    return fs::absolute(copy_.emplace(*Input(file, {.format = format_}).again()).path());
  }

  // Nobody reads past the last message, so the program has ended before its time.
  [[noreturn]] void explain_end() {
    constexpr int kCannotLoad = 127;
    const Exit exit = exit_of(group_->end(), 0);
    group_.reset();
    if (const auto missing =
            exit.exited_with(kCannotLoad) ? missing_library(format_) : std::nullopt)
      throw MissingLibrary(*missing);
    const bool looped = exit.kind == Exit::Kind::kSignalled && exit.code == SIGPROF;
    if (exit.kind == Exit::Kind::kSignalled && (exit.code == SIGKILL || exit.code == SIGTERM))
      throw SystemError(fmt::format("{} was killed, perhaps for lack of memory",
                                    reader_program(format_).string()));
    throw BadOutput(fmt::format("not a usable {} file: the library {} while reading it",
                                name_of(format_),
                                looped ? "stopped making progress" : exit.description));
  }

  Format format_;
  std::optional<TemporaryCopy> copy_;
  Descriptor pipe_;
  std::optional<ProcessGroup> group_;
};

class MachineHost : public FieldHost {
 public:
  std::unique_ptr<ByteSource> copy_of(ByteSource& source) const override {
    return std::make_unique<TemporaryCopy>(source);
  }
  std::unique_ptr<ByteSource> start_reader(Format format, ByteSource& file) const override {
    return std::make_unique<ReaderProgram>(format, file);
  }
};

}  // namespace

const FieldHost& field_host() {
  static const MachineHost kHost;
  return kHost;
}

std::optional<std::string> missing_library(Format format) {
  const bool is_hdf5 = format == Format::kHdf5;
  const char* const files = is_hdf5 ? "HDF5" : "NetCDF";
  const char* const package = is_hdf5 ? "libhdf5-dev" : "libnetcdf-dev";
  if (!is_present(reader_program(format)))
    return fmt::format("this assay was built without {} support; install {} and build it again",
                       files, package);
  const Captured probe = capture_process({reader_program(format)}, caller_environment());
  if (probe.exit.exited_with(0)) return std::nullopt;
  return fmt::format(
      "{} files cannot be read until their library is installed, as by the package {} ({})", files,
      package, one_line(trim(probe.output), 300));
}

}  // namespace assay
