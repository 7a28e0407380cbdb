#include "os/files.h"

#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

constexpr std::string_view kRandomPart = "XXXXXX";

// Such a name may lead to a regular file, which the shell has opened and others write to as well.
bool names_a_descriptor(const std::string& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
}

}  // namespace

std::string read_file(const fs::path& path, uint64_t limit) {
  FileSource source(path);
  std::string bytes;
  size_t piece = std::min(source.size().value_or(4095), limit) + 1;
  while (true) {
    if (std::max<uint64_t>(bytes.size(), source.size().value_or(0)) > limit) {
      fail("{}: larger than the limit of {}", path.string(), format_bytes(limit));
    }
    const size_t filled = bytes.size();
    bytes.resize(filled + piece);
    const size_t count = source.read(std::span(bytes).subspan(filled));
    bytes.resize(filled + count);
    if (count < piece && bytes.size() <= limit) return bytes;
    piece = bytes.size();
  }
}

std::string read_tail(const fs::path& path, size_t lines) {
  constexpr uint64_t kWindow = 16'000;
  std::error_code reported_when_opened;
  const fs::file_status status = fs::status(path, reported_when_opened);
  if (fs::status_known(status) && !fs::is_regular_file(status)) return "";
  const FileSource source(path);
  const uint64_t size = fs::file_size(path);
  std::string bytes(std::min(size, kWindow), '\0');
  source.read_at(size - bytes.size(), bytes);
  const std::vector<std::string_view> all = split_lines(bytes);
  std::vector<std::string> last;
  for (size_t i = all.size() - std::min(lines, all.size()); i < all.size(); ++i) {
    constexpr size_t kWidth = 240;
    last.push_back(all[i].size() > kWidth ? one_line(all[i], kWidth) : printable(all[i]));
  }
  return join(last, "\n");
}

void write_file(const fs::path& path, std::string_view bytes) {
  FileWriter file(path);
  file.write(bytes);
  file.close();
}

void write_file(const fs::path& path, ByteSource& source) {
  FileWriter file(path);
  read_in_pieces(source, [&](std::string_view piece) { file.write(piece); });
  file.close();
}

void empty_file(const fs::path& path) {
  std::error_code reported_when_written;
  if (!fs::is_regular_file(path, reported_when_written) || names_a_descriptor(path)) return;
  fs::resize_file(path, 0, reported_when_written);
}

void replace_file(const fs::path& path, std::string_view bytes) {
  replace_file(path, [&](const WritePiece& write) { write(bytes); });
}

void replace_file(const fs::path& path, const std::function<void(const WritePiece&)>& fill) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && (!fs::is_regular_file(old) || names_a_descriptor(path))) {
    FileWriter device(path, FileWriter::Existing::kAppend);
    return fill([&](std::string_view piece) { device.write(piece); });
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
  if (fs::exists(old) && ::access(target.parent_path().c_str(), W_OK) != 0) {
    FileWriter file(target);
    fill([&](std::string_view piece) { file.write(piece); });
    return file.close();
  }
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  const fs::path temporary = fmt::format("{}.{}.tmp", target.string(), ::getpid());
  try {
    FileWriter file(temporary);
    fill([&](std::string_view piece) { file.write(piece); });
    file.close();
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
    if (::rename(temporary.c_str(), target.c_str()) == 0) return;
    if (errno != EBUSY && errno != EXDEV && errno != EPERM) fail_on("write", path);
    // It is mounted by itself, as into a container, or is another user's in a sticky folder.
    FileSource content(temporary);
    write_file(target, content);
    fs::remove(temporary, error);
  } catch (const Error& failure) {
    fs::remove(temporary, error);
    throw SystemError(replace_all(failure.what(), temporary.string(), path.string()));
  } catch (...) {
    fs::remove(temporary, error);
    throw;
  }
}

void make_folders(const fs::path& path) {
  if (::mkdir(path.c_str(), 0777) == 0) return;
  if (errno == ENOENT && path.has_relative_path() && path.has_parent_path()) {
    make_folders(path.parent_path());
    if (::mkdir(path.c_str(), 0777) == 0) return;
  }
  if (errno != EEXIST) fail_on("make the folder", path);
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    fail("cannot make the folder {}: a file of that name is in the way", path.string());
  }
}

fs::file_type type_at(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  errno = error.value();
  if (type == fs::file_type::none) fail_on("read", path);
  if (type != fs::file_type::not_found) return type;
  // What lies behind a link may be on a disk that is not mounted.
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    const fs::file_status own = fs::symlink_status(above, error);
    if (!fs::exists(own)) continue;
    if (!fs::is_symlink(own) || fs::exists(above, error)) break;
    throw SystemError(fmt::format("cannot read {}: it is a link to {}, which is not there",
                                  above.string(), fs::read_symlink(above, error).string()));
  }
  return type;
}

void require_free_space(const fs::path& path) {
  constexpr uint64_t kNearlyNothing = 64 * 1024;
  struct statvfs disk = {};
  if (::statvfs(path.c_str(), &disk) != 0 || disk.f_blocks == 0) return;
  const uint64_t blocks = ::geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
  if (blocks * disk.f_frsize < kNearlyNothing || (disk.f_files > 0 && disk.f_ffree == 0)) {
    fail("the disk that holds {} is full; free some space, or use --state", path.string());
  }
}

std::string display_path(const fs::path& path) {
  std::error_code ignored;
  const fs::path relative = path.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

TemporaryFolder::TemporaryFolder(const fs::path& parent, const std::string& prefix) {
  std::error_code absent;
  fs::path real = fs::canonical(parent, absent);
  if (absent) {
    make_folders(parent);
    real = fs::canonical(parent);
  }
  std::string pattern = (real / (prefix + std::string(kRandomPart))).string();
  if (::mkdtemp(pattern.data()) == nullptr) fail_on("make a folder in", parent);
  path_ = pattern;
}

std::unique_ptr<TemporaryFolder> TemporaryFolder::sibling() const {
  const std::string name = path_.filename();
  return std::make_unique<TemporaryFolder>(path_.parent_path(),
                                           name.substr(0, name.size() - kRandomPart.size()));
}

void TemporaryFolder::clear() const {
  remove_tree(path_);
  if (::mkdir(path_.c_str(), 0700) != 0) fail_on("make the folder", path_);
}

TemporaryFolder::~TemporaryFolder() {
  try {
    remove_tree(path_);
  } catch (const std::exception&) {
    // A folder left behind is not worth losing the command's result for.
  }
}

}  // namespace assay
