// Reads baselines/. Nothing here writes; see baseline_writer.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/file.h"
#include "store/formats/baseline_yaml.h"

namespace assay {

inline constexpr const char* kManifestFile = "manifest.yaml";
inline constexpr uint64_t kLongestStoredYaml = 64'000'000;

struct SavedBaseline {
  enum class State { kAbsent, kWhole, kDamaged, kNewer };

  State state = State::kAbsent;
  std::string problem;
  Provenance provenance;
  Outputs outputs;
  std::string decision;  // that saved it
};

class Baselines {
 public:
  explicit Baselines(const fs::path& project) : root_(project / "baselines") {}

  const fs::path& root() const { return root_; }
  fs::path decision_file(const std::string& id) const;

  // Hold this from load() until its outputs have been read, so that no writer replaces them.
  FileLock lock_for_reading() const { return {root_, FileLock::Kind::kShared, "another assay"}; }

  // Checks every file against the manifest. What cannot be read is neither absent nor damaged, but
  // a SystemError.
  SavedBaseline load(const BaselineKey& key) const;

  // Where load() looks.
  fs::path folder_of(const BaselineKey& key) const;

  // Every folder that has a manifest, sorted by path().
  std::vector<BaselineKey> keys() const;

  // Such a baseline may be another set's, or another project's.
  bool is_behind_link(const BaselineKey& key) const;

  Decision decision(const std::string& id) const;

  // Newest first. One that cannot be read is described in `problems`.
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
