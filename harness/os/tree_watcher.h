// Says what has changed in a folder, as often as it is asked.
//
// A suite may have thousands of cases and as many input files, so looking at every file after every
// run would be quadratic. In a large folder on a local disk, inotify says where to look. Anywhere
// else, and whenever the kernel lost an event, all is looked at. inotify tells of a write
// through a mapping only once the file is closed, so ask when the writers have ended.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/tree_state.h"

namespace assay {

struct TreeChange {
  std::string name;
  std::optional<TreeEntry> before;  // nothing if it is new
  std::optional<TreeEntry> after;   // nothing if it is gone
};

class TreeWatcher {
 public:
  // `state` is that of `root` now, taken with the same `watch`.
  TreeWatcher(fs::path root, const TreeState& state, TreeWatch watch = {});

  // Every entry that is new, gone or changed since the last call, sorted by name.
  std::vector<TreeChange> take_changes();

  bool is_notified() const { return static_cast<bool>(inotify_); }

 private:
  void add_watch(const TreeEntry& entry);
  void read_events();
  void look_at(const std::string& name, std::map<std::string, TreeChange>& changes);

  fs::path root_;
  TreeWatch watch_;
  std::map<std::string, TreeEntry> entries_;
  Descriptor inotify_;
  std::map<int, std::set<std::string>> watched_;  // a file has a name for each hard link
  std::set<std::string> suspects_ = {""};         // to look at next, each with all below it
};

}  // namespace assay
