// A folder in which nothing runs, so that all or part of it can be copied byte for byte.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "os/tree_state.h"

namespace assay {

class Snapshot {
 public:
  // Throws an Error if some of it cannot be read.
  explicit Snapshot(fs::path root);

  // Copies a folder that is still in use to `root`.
  static Snapshot of(const fs::path& folder, fs::path root);

  // Whether a file or a link holds one of these texts.
  bool mentions(const std::vector<std::string>& texts) const;

  // Copies `name`, if there is such an entry, and all below it into the folder `to`.
  void copy(const std::string& name, const fs::path& to) const;

 private:
  fs::path root_;
  TreeState state_;
  std::map<uint64_t, std::vector<std::string>> names_by_inode_;
};

}  // namespace assay
