// A build in which runs take place, and the record of what they wrote there.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "execute/build.h"
#include "execute/snapshot.h"
#include "os/tree_watcher.h"

namespace assay {

class Workspace {
 public:
  // `as_made` is what the build is put back from. Without one, runs can be undone only if they
  // did no more than add files.
  Workspace(Build build, std::shared_ptr<const Snapshot> as_made, const TreeWatch& watch = {});

  const Build& build() const { return build_; }

  // Executor::run calls these around each run.
  void begin_run();
  void end_run();

  const std::set<std::string>& written_by_last_run() const { return written_last_; }

  // The links that runs have made since the last reset().
  std::vector<TreeEntry> new_links() const;

  // Undoes all runs, by copying only what they touched, and empties $TMPDIR. False if it cannot.
  bool reset();

  // Undoes only the last run, and leaves $TMPDIR alone. False if it cannot: that run changed a file
  // of an earlier one, and no checkpoint() was made before it.
  bool undo_last_run();
  void checkpoint();

  static fs::path checkpoint_of(const fs::path& parent) { return parent.string() + ".checkpoint"; }

 private:
  Workspace(Build&& build, std::shared_ptr<const Snapshot> as_made, const TreeState& state,
            const TreeWatch& watch);
  bool can_be_restored() const;
  void restore(const std::set<std::string>& names, const Snapshot* from);

  Build build_;
  std::shared_ptr<const Snapshot> as_made_;
  std::optional<Snapshot> checkpoint_;
  TreeWatcher watcher_;
  std::set<std::string> written_earlier_;
  std::set<std::string> written_last_;
  std::map<std::string, TreeEntry> links_;
  bool is_half_restored_ = false;  // after an exception

  // Without `as_made_`:
  bool has_changed_the_build_ = false;
  std::map<std::string, std::string> newest_files_;  // their checksums
};

}  // namespace assay
