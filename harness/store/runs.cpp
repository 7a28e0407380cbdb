#include "store/runs.h"

#include <chrono>
#include <fstream>
#include <map>

#include "os/files.h"
#include "os/host.h"
#include "store/formats/captures_json.h"

namespace assay {
namespace {

constexpr const char* kCapturesFile = "captures.json";
constexpr const char* kLockFile = "lock";  // holds the name of the machine

// On a shared file system, another machine's lock may not show here.
bool may_be_at_work_elsewhere(const fs::path& folder) {
  constexpr std::chrono::hours kLongestRun(7 * 24);
  std::error_code gone;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(folder / kLockFile, gone);
  std::string host;
  std::ifstream(folder / kLockFile) >> host;
  return !host.empty() && host != host_name() && !fs::exists(folder / kCapturesFile) &&
         age < kLongestRun;
}

}  // namespace

RunFolder::RunFolder(const fs::path& state, const std::string& name)
    : name_(name), path_(state / "runs" / name) {
  make_folders(state / "runs");
  // Keeps clear_old_runs() from finding the folder before it is locked.
  const FileLock no_clearing(state / "runs", FileLock::Kind::kShared);
  make_folders(path_);
  write_file(path_ / kLockFile, host_name());
  lock_.emplace(path_ / kLockFile, FileLock::Kind::kShared);
}

void RunFolder::save(const std::vector<ModeCaptures>& captures) const {
  replace_file(path_ / kCapturesFile, captures_json(captures, path_));
}

std::optional<std::vector<ModeCaptures>> load_captures(const fs::path& state,
                                                       const Report& report) {
  std::optional<std::vector<ModeCaptures>> all;
  for (const std::string& folder : report.folders) {
    const fs::path file = state / "runs" / folder / kCapturesFile;
    if (!fs::exists(file)) continue;
    if (!all) all.emplace();
    std::ranges::move(parse_captures(read_file(file, UINT32_MAX), file), std::back_inserter(*all));
  }
  return all;
}

void clear_old_runs(const fs::path& state, const History& history, int keep) {
  const fs::path runs = state / "runs";
  std::map<std::string, FileLock> idle;
  {
    const FileLock no_starting(runs, FileLock::Kind::kExclusive);
    for (const std::string& name : list_folder(runs)) {
      auto lock = FileLock::try_take(runs / name / kLockFile, FileLock::Kind::kExclusive);
      // Only what bears the marks of a run is ever removed: --state may name any folder.
      if (lock && fs::exists(runs / name / kLockFile) && !may_be_at_work_elsewhere(runs / name)) {
        idle.emplace(name, std::move(*lock));
      }
    }
  }
  // Asked only now: a run that has let go of its lock is in the history already.
  const std::set<std::string> in_use = history.folders_in_use(keep);
  for (const auto& [name, lock] : idle) {
    if (in_use.contains(name)) continue;
    remove_tree(runs / name / kCapturesFile);
    for (const std::string& entry : list_folder(runs / name)) {
      if (entry != kLockFile) remove_tree(runs / name / entry);
    }
    remove_tree(runs / name);
  }
}

}  // namespace assay
