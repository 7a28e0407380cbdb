// A folder that several sides read and none may change, and how the one that did is found.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "model/capture.h"
#include "os/tree_watcher.h"

namespace assay {

// The most entries that a watched folder may have, other than $ASSAY_INPUTS. Each is looked at
// after every command.
inline constexpr size_t kMostWatched = 20'000;

class SharedFolder {
 public:
  // $ASSAY_INPUTS; what a link leads to; or a build of which the sides have copies.
  enum class Kind { kInputs, kLink, kBuild };

  // Notes how it is now. With a `spare`, a copy is kept there, from which it can be put back.
  SharedFolder(Kind kind, fs::path folder, TreeWatch watch = {}, fs::path spare = {});

  Kind kind() const { return kind_; }
  const fs::path& folder() const { return folder_; }
  bool is_watched() const { return is_watched_; }
  const std::vector<fs::path>& links() const { return links_; }  // where those in it lead

 private:
  friend class SharedFolderGuard;

  TreeState start_watching();
  bool has_changed();
  void restore();
  std::string name() const;

  Kind kind_;
  fs::path folder_;
  TreeWatch watch_;
  fs::path spare_;
  std::optional<TreeWatcher> watcher_;
  bool is_watched_ = false;
  std::vector<fs::path> links_;
  std::string checksum_;  // of inputs, which may be written again as they were

  std::mutex mutex_;
  std::condition_variable user_left_;
  size_t users_ = 0;
  uint64_t uses_ = 0;
  uint64_t changes_ = 0;
  bool one_at_a_time_ = false;  // since a change whose author could not be told
  bool is_damaged_ = false;     // it was changed, and could not be restored
};

using SharedFolders = std::vector<std::shared_ptr<SharedFolder>>;

// Lives while one command runs, and finds out whether a shared folder changed meanwhile. If another
// command ran beside it, nobody can be blamed. The commands then take turns at that folder, so that
// the next change has an author.
class SharedFolderGuard {
 public:
  explicit SharedFolderGuard(SharedFolders folders);
  SharedFolderGuard(const SharedFolderGuard&) = delete;
  SharedFolderGuard& operator=(const SharedFolderGuard&) = delete;
  ~SharedFolderGuard();

  // Why the command should not even start.
  const std::optional<Failure>& refusal() const { return refusal_; }

  struct Damage {
    Failure failure;  // blameless, unless this command was alone with the folder
    bool was_disturbed = false;
  };
  // To be called after the command. It restores a changed folder that has a spare.
  std::optional<Damage> find_damage();

 private:
  struct Entry {
    std::shared_ptr<SharedFolder> folder;
    uint64_t use_number = 0;
    uint64_t changes = 0;
    bool was_alone = false;
  };

  std::vector<Entry> entries_;
  std::optional<Failure> refusal_;
};

}  // namespace assay
