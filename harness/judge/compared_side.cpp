#include "judge/compared_side.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "os/host.h"
#include "os/process.h"
#include "os/zstd.h"

namespace assay {
namespace {

struct stat status_of_named(const std::string& name) {
  struct stat status = {};
  if (name == "-") {
    if (::fstat(STDIN_FILENO, &status) != 0) fail("cannot read standard input: it is closed");
  } else if (::stat(name.c_str(), &status) != 0) {
    fail_on("read", name);
  }
  return status;
}

}  // namespace

void require_two_readable(const std::string& expected, const std::string& actual) {
  const struct stat one = status_of_named(expected);
  const struct stat other = status_of_named(actual);
  // Two readers of one pipe would each get a part, and the parts might agree.
  const bool same_pipe =
      S_ISFIFO(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
  if (same_pipe || (expected == "-" && actual == "-"))
    fail("both sides are the same stream; only one can be");
}

ComparedSide::ComparedSide(const std::string& name, Format format,
                           const std::optional<Command>& through, bool is_read_again)
    : file_(name),
      is_compressed_(!through && name.ends_with(".zst") && format != Format::kBytes),
      source_(open()) {
  if (!through && is_read_again && (name == "-" || !fs::is_regular_file(name))) {
    folder_ = std::make_unique<TemporaryFolder>();
    file_ = folder_->path() / "copy";
    write_file(file_, *source_);
    is_compressed_ = false;
    source_ = open();
  }
  if (!through) return;
  folder_ = std::make_unique<TemporaryFolder>();
  const fs::path& folder = folder_->path();
  const Process process = {.arguments = arguments_of(*through),
                           .env = caller_environment(),
                           .stdin_file = source_->size() ? fs::absolute(name) : folder / "in",
                           .stdout_file = folder / "out",
                           .stderr_file = folder / "log"};
  if (!source_->size()) write_file(process.stdin_file, *source_);
  const Exit exit = run_process(process);
  if (!exit.exited_with(0)) {
    const std::string log = one_line(trim(read_tail(process.stderr_file, 1)));
    fail("cannot pass {} through '{}': it {}{}", name, one_line(to_string(*through)),
         exit.description, log.empty() ? "" : ": " + log);
  }
  file_ = process.stdout_file;
  source_ = fs::exists(file_) ? open() : std::make_unique<StringSource>("");
}

std::unique_ptr<ByteSource> ComparedSide::open() const {
  auto source = std::make_unique<FileSource>(file_);
  if (is_compressed_) return decompressed(std::move(source), file_);
  return source;
}

}  // namespace assay
