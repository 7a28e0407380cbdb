// A project and its sources as they were at a git revision.
//
// They are written to a mirror of the machine's folders, so that a path such as
// $ASSAY_PROJECT/../data means in the mirror what it means outside. All that git does not track is
// grafted on: it is a link to the real thing.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "os/git.h"
#include "rules/project.h"

namespace assay {

// The repositories that hold the sources, the outer ones first. The project's own is among them if
// it has the revision, and then decides at which commits its submodules are. Throws an Error for a
// source that is not in git, or whose repository lacks the revision.
std::vector<GitSource> repositories_at(const std::string& revision, const Project& project,
                                       const std::set<std::filesystem::path>& sources);

class Revision {
 public:
  // `sources` are real paths, without links.
  Revision(const std::string& name, const Project& project,
           const std::set<std::filesystem::path>& sources, std::filesystem::path mirror);

  const std::filesystem::path& mirror() const { return mirror_; }
  std::filesystem::path mirrored(const std::filesystem::path& real) const {
    return mirror_ / real.relative_path();
  }
  bool has_source(const std::filesystem::path& source) const { return sources_.contains(source); }

  const std::vector<GitSource>& checkouts() const { return checkouts_; }     // with the submodules
  const std::set<std::filesystem::path>& grafts() const { return grafts_; }  // in the mirror

  // A checksum of the tracked files in a folder that are otherwise in the working tree. Empty if
  // there are none.
  std::string difference_in(const std::filesystem::path& folder) const;

 private:
  struct WorkingTree;
  void graft_untracked(const std::filesystem::path& folder, const WorkingTree& working);

  std::filesystem::path mirror_;
  std::vector<GitSource> checkouts_;
  std::set<std::filesystem::path> sources_;  // those that the revision has
  std::set<std::filesystem::path> grafts_;
  std::set<std::filesystem::path> changed_;
};

}  // namespace assay
