// Copies of one build, each of which a benchmark can use as if the build were its own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "execute/executor.h"
#include "os/tree_state.h"

namespace assay {

// A finished build in which nothing runs, so that it can be copied.
class BuildTree {
 public:
  explicit BuildTree(const Build& build);

  const Build& build() const { return build_; }

  bool mentions_its_path() const { return !mentions_.empty(); }

  // Copies `name` and all below it into `to`, whose path must be as long as the build's. Wherever a
  // file holds the build's own path, as a Makefile or an rpath does, the copy holds `to`.
  void copy(const std::string& name, const fs::path& to) const;

 private:
  Build build_;
  TreeState state_;
  std::map<std::string, std::vector<uint64_t>> mentions_;  // of its path, by file
  std::map<std::string, std::string> hard_links_;          // to the first name of each file
};

class Workspace {
 public:
  // The tree must outlive this.
  Workspace(const BuildTree& tree, const fs::path& parent);

  Build& build() { return build_; }

  // Undoes what runs have done, by copying only what they touched.
  void reset();

 private:
  const BuildTree& tree_;
  Build build_;
  TreeState state_;
};

}  // namespace assay
