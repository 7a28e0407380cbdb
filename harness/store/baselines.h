// Reads the baselines and the decision log in a project's baselines/. Only baseline_writer.h
// changes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/file.h"
#include "store/formats/baseline_yaml.h"

namespace assay {

inline constexpr const char* kManifestFile = "manifest.yaml";
inline constexpr uint64_t kLongestStoredYaml = 64'000'000;

// A baseline as it was found on disk.
struct SavedBaseline {
  // kWhole has passed all its checksums. kNewer has the format of a later release, and is never
  // replaced. For kDamaged and kNewer, `problem` says what is wrong.
  enum class State { kAbsent, kWhole, kDamaged, kNewer };

  State state = State::kAbsent;
  std::string problem;
  Provenance provenance;
  Outputs outputs;
  std::string decision;  // the id of the decision that saved it
};

class Baselines {
 public:
  explicit Baselines(const fs::path& project) : root_(project / "baselines") {}

  const fs::path& root() const { return root_; }
  fs::path decision_file(const std::string& id) const;

  // Hold this from load() until its outputs have been read, so that no writer replaces them.
  FileLock lock_for_reading() const { return {root_, FileLock::Kind::kShared, "another assay"}; }

  // Checks every file against the manifest. If the system cannot read a file, as for a lack of
  // permission, this throws a SystemError and does not call the baseline absent or damaged.
  SavedBaseline load(const BaselineKey& key) const;

  // The baseline's folder, or where it was set aside if a writer was cut short while replacing it.
  fs::path folder_of(const BaselineKey& key) const;

  // Every folder that has a manifest, sorted by path().
  std::vector<BaselineKey> keys() const;

  // Whether the path to the baseline goes through a symbolic link. It may then belong to another
  // set or another project.
  bool is_behind_link(const BaselineKey& key) const;

  Decision decision(const std::string& id) const;

  // The decision log, newest first. A file that cannot be read adds a message to `problems`.
  std::vector<Decision> decisions(std::vector<std::string>& problems) const;

  // Where a writer prepares its changes, and where it puts an old baseline for a moment on a file
  // system that cannot swap two folders.
  fs::path staging() const { return root_ / ".staging"; }
  fs::path pending_file() const { return staging() / "pending"; }
  fs::path staged(const BaselineKey& key) const { return staging() / "new" / key.path(); }
  fs::path set_aside(const BaselineKey& key) const { return staging() / "old" / key.path(); }

 private:
  fs::path root_;
};

}  // namespace assay
