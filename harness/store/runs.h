// The folders under the state's runs/, which hold each run's builds and outputs.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/capture.h"
#include "model/suite.h"
#include "os/file.h"
#include "os/files.h"
#include "rules/project.h"
#include "store/history.h"

namespace assay {

// The folder of a run in progress. While this object lives, no other assay clears the folder away.
class RunFolder {
 public:
  // `name` is the run's id, or "ID/shard-I" for a shard inside the folder of the run that started
  // it. What an earlier attempt at that shard left is removed.
  RunFolder(const fs::path& state, const std::string& name);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const std::string& name() const { return name_; }
  const fs::path& path() const { return path_; }

  // Makes an empty folder for a command's $TMPDIR. It lies outside the run's folder, whose path may
  // be too long for a socket and whose disk may be slow. If this process is killed, it is cleared
  // away with the run's folder.
  std::unique_ptr<TemporaryFolder> new_temporary_folder() const;

  void save(const std::vector<ModeCaptures>& captures) const;

 private:
  std::string name_;
  fs::path path_;
  fs::path temporary_stem_;
  std::optional<FileLock> lock_;
};

// What a stored run captured. Returns nothing if all its outputs have been cleared away, or are in
// another state folder.
std::optional<std::vector<ModeCaptures>> load_captures(const fs::path& state, const Report& report);

// Removes the run folders that none of the last `keep` runs uses, except those of runs in progress.
// A folder that cannot be removed causes a notice, never an Error, and is tried again next time.
void clear_old_runs(const fs::path& state, const History& history, int keep);

// Readies the state folder, and clears away what commands that were cut short have left in it.
void prepare_state_folder(const Project& project, const Suite& suite);

}  // namespace assay
