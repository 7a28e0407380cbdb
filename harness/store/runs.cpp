#include "store/runs.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>

#include "os/files.h"
#include "os/host.h"
#include "os/notice.h"
#include "store/formats/captures_json.h"

namespace assay {
namespace {

constexpr const char* kCapturesFile = "captures.json";
// Holds "HOST PID" while the run is in progress, and then kEnded. Assay 0.1 wrote only the host.
constexpr const char* kLockFile = "lock";
constexpr const char* kEnded = "(ended)";
// Holds the start of the paths of the run's temporary folders.
constexpr const char* kTemporaryFile = "temporary";
constexpr const char* kDiscarded = ".assay-discarded-";

// Whether the run in this folder may still be in progress. The file lock alone cannot tell: a file
// system may have no locks, or show only those of this machine.
bool may_be_running(const fs::path& folder) {
  using namespace std::chrono_literals;
  constexpr auto kLongestRun = 7 * 24h;
  constexpr auto kLongestStart = 1h;
  std::string host;
  pid_t process = 0;
  std::istringstream(read_file(folder / kLockFile, 1000)) >> host >> process;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(folder / kLockFile);
  if (host == kEnded || age > (host.empty() ? kLongestStart : kLongestRun)) return false;
  if (process <= 0) return host != host_name() && !is_present(folder / kCapturesFile);
  return host != host_name() || ::kill(process, 0) == 0 || errno == EPERM;
}

// Slurm's tasks go on when the assay that submitted them is killed.
bool has_running_shard(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder), [&](const std::string& name) {
    return name.starts_with("shard-") && is_present(folder / name / kLockFile) &&
           may_be_running(folder / name);
  });
}

// The start of the paths of a run's temporary folders, such as /tmp/assay-075b6f. It is short
// because a socket's path has at most 107 bytes; a program is left at least 39 of them.
fs::path new_temporary_stem() {
  constexpr size_t kLongestParent = 48;
  const auto callers = caller_environment().find("TMPDIR");
  std::error_code absent;
  fs::path parent =
      callers == caller_environment().end() ? "" : fs::canonical(callers->second, absent);
  if (parent.empty() || parent.native().size() > kLongestParent) parent = "/tmp";
  const std::string id = new_id();
  return parent / ("assay-" + id.substr(id.rfind('-') + 1));
}

void remove_temporary_folders(const fs::path& folder) {
  for (const std::string& name : list_folder(folder)) {
    if (name.starts_with("shard-")) remove_temporary_folders(folder / name);
  }
  if (!is_present(folder / kTemporaryFile)) return;
  const fs::path stem = read_file(folder / kTemporaryFile, 1000);
  const std::string prefix = stem.filename();
  constexpr size_t kPrefixSize = 12;
  if (!prefix.starts_with("assay-") || prefix.size() != kPrefixSize) return;
  for (const std::string& name : list_folder(stem.parent_path())) {
    if (name.starts_with(prefix) && name.size() == kPrefixSize + 6)
      remove_tree(stem.parent_path() / name);
  }
}

// Renames a folder so that it is removed later. On NFS a folder cannot be removed while a file in
// it is open, such as its lock, but it can be renamed.
void discard(const fs::path& folder, const fs::path& runs) {
  const fs::path aside = runs / (kDiscarded + new_id());
  if (::rename(folder.c_str(), aside.c_str()) != 0 && errno != ENOENT) fail_on("remove", folder);
}

// Runs one step of clearing old runs away, and turns its failure into a notice.
template <class Step>
void try_to_clear(Step step) {
  try {
    step();
  } catch (const std::runtime_error& error) {
    print_notice(fmt::format("an old run was not cleared away: {}", error.what()));
  }
}

}  // namespace

RunFolder::RunFolder(const fs::path& state, const std::string& name)
    : name_(name), path_(state / "runs" / name), temporary_stem_(new_temporary_stem()) {
  make_folders(state / "runs");
  // Keeps clear_old_runs() from finding the folder before it is locked.
  const FileLock no_clearing(state / "runs", FileLock::Kind::kShared);
  if (name.find("/shard-") != std::string::npos) discard(path_, state / "runs");
  make_folders(path_);
  write_file(path_ / kLockFile, fmt::format("{} {}", host_name(), ::getpid()));
  lock_.emplace(path_ / kLockFile, FileLock::Kind::kShared);
  write_file(path_ / kTemporaryFile, temporary_stem_.native());
}

RunFolder::~RunFolder() {
  try {
    fs::remove(path_ / kTemporaryFile);
    write_file(path_ / kLockFile, kEnded);
  } catch (const std::exception&) {
    // It is then cleared away as a killed run is.
  }
}

std::unique_ptr<TemporaryFolder> RunFolder::new_temporary_folder() const {
  return std::make_unique<TemporaryFolder>(temporary_stem_.parent_path(),
                                           temporary_stem_.filename());
}

void RunFolder::save(const std::vector<ModeCaptures>& captures) const {
  replace_file(path_ / kCapturesFile, captures_json(captures, path_));
}

std::optional<std::vector<ModeCaptures>> load_captures(const fs::path& state,
                                                       const Report& report) {
  std::optional<std::vector<ModeCaptures>> all;
  for (const std::string& folder : report.folders) {
    const fs::path file = state / "runs" / folder / kCapturesFile;
    if (!is_present(file)) continue;
    if (!all) all.emplace();
    std::ranges::move(parse_captures(read_file(file, UINT32_MAX), file), std::back_inserter(*all));
  }
  return all;
}

void clear_old_runs(const fs::path& state, const History& history, int keep) {
  const fs::path runs = state / "runs";
  try_to_clear([&] {
    const FileLock no_starting(runs, FileLock::Kind::kExclusive);
    const std::set<std::string> kept = history.folders_in_use(keep);
    std::vector<std::string> idle;
    for (const std::string& name : list_folder(runs)) {
      // Only what bears the marks of a run is ever removed: --state may name any folder.
      if (kept.contains(name) || !is_id(name)) continue;
      const fs::path folder = runs / name;
      try {
        if (is_present(folder / kLockFile) &&
            FileLock::try_take(folder / kLockFile, FileLock::Kind::kExclusive) &&
            !may_be_running(folder) && !has_running_shard(folder))
          idle.push_back(name);
      } catch (const std::runtime_error&) {
        // It is another user's, or another machine has just cleared it away.
      }
    }
    if (idle.empty()) return;
    // Asked again, since a run enters the history just before it ends.
    const std::set<std::string> in_use = history.folders_in_use(keep);
    for (const std::string& name : idle) {
      if (!in_use.contains(name)) try_to_clear([&] { discard(runs / name, runs); });
    }
  });
  try_to_clear([&] {
    for (const std::string& name : list_folder(runs)) {
      if (!name.starts_with(kDiscarded) || !is_id(name.substr(std::strlen(kDiscarded)))) continue;
      try_to_clear([&] { remove_temporary_folders(runs / name); });
      try_to_clear([&] { remove_tree(runs / name); });
    }
  });
}

void prepare_state_folder(const Project& project, const Suite& suite) {
  make_state_folder(project);

  // A history that cannot be used should say so now, not after hours of work.
  History history(project.state);
  history.read_journals();
  clear_old_runs(project.state, history, suite.keep_runs);
}

}  // namespace assay
