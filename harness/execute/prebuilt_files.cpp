#include "execute/prebuilt_files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "os/compiled_files.h"
#include "os/executables.h"

namespace assay {

PrebuiltFiles::PrebuiltFiles(fs::path copy, const TreeState& state) : copy_(std::move(copy)) {
  // Reading a file then moves its time of access, under relatime too.
  const std::array<timespec, 2> times = {{{kCompiledFileTime, 0}, {0, UTIME_OMIT}}};
  for (const TreeEntry& entry : state.entries()) {
    if (!has_compiled_file_time(entry)) continue;
    files_.push_back(entry.name);
    if (::utimensat(AT_FDCWD, (copy_ / entry.name).c_str(), times.data(), 0) != 0)
      fail_on("write", copy_ / entry.name);
  }
  if (files_.empty()) return;
  for (const TreeEntry& entry : state.entries())
    source_names_.insert(fs::path(entry.name).filename());
}

std::optional<Warning> PrebuiltFiles::doubt() const {
  struct statvfs disk = {};
  if (files_.empty() || ::statvfs(copy_.c_str(), &disk) != 0) return std::nullopt;
  for (const std::string& file : files_) {
    struct stat status = {};
    if (::lstat((copy_ / file).c_str(), &status) != 0 ||
        status.st_mtim.tv_sec != kCompiledFileTime ||
        (status.st_atim.tv_sec == kCompiledFileTime && (disk.f_flag & ST_NOATIME) == 0))
      continue;
    const std::set<std::string> sources = sources_of_library(copy_ / file);
    if (sources.empty() || !std::ranges::includes(source_names_, sources)) continue;
    return Warning{WarningKind::kUnusedToolchain,
                   printable(fmt::format("the build used the source's old {0} and did not compile "
                                         "{1} again; delete {0} from the source, or clean it in "
                                         "'build'",
                                         file, *sources.begin()))};
  }
  return std::nullopt;
}

std::optional<Warning> doubt_about_old_programs(const Build& one, const Build& other) {
  for (const auto& [stale, fresh] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const std::string& file : stale->old_executables) {
      if (!fresh->made_executables.contains(file)) continue;
      return Warning{WarningKind::kUnusedToolchain,
                     printable(fmt::format("{0} built {1}, but {2} left the source's old one, so "
                                           "its build may have failed; delete {1} from the source",
                                           fresh->variant.name, file, stale->variant.name))};
    }
  }
  return std::nullopt;
}

}  // namespace assay
