// The folders under the state's runs/, which hold each run's builds and outputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/capture.h"
#include "os/file.h"
#include "store/history.h"

namespace assay {

// A run in progress. While this lives, no other assay clears the folder away.
class RunFolder {
 public:
  // `name` is the run's id, or "ID/shard-I" inside the folder of another. What an earlier attempt
  // at that shard left is removed.
  RunFolder(const fs::path& state, const std::string& name);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const std::string& name() const { return name_; }
  const fs::path& path() const { return path_; }

  void save(const std::vector<ModeCaptures>& captures) const;

 private:
  std::string name_;
  fs::path path_;
  std::optional<FileLock> lock_;
};

// What a stored run captured. Nothing if all its outputs have been cleared away, or are elsewhere.
std::optional<std::vector<ModeCaptures>> load_captures(const fs::path& state, const Report& report);

// Removes the folders that none of the last `keep` runs uses, and in which none is at work. One
// that cannot be removed is a notice, never an Error, and is tried again the next time.
void clear_old_runs(const fs::path& state, const History& history, int keep);

}  // namespace assay
