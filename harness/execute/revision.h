// A project and its sources as they were at a git revision.
//
// They are written to a mirror of the machine's folders, so that $ASSAY_PROJECT/../data is found
// there too. What git does not track is copied from the working tree, since a command may write to
// it. What is too large for that, or outside the repositories, is grafted on: it is a link to the
// real thing.
#pragma once

#include <map>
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
  std::filesystem::path real_path_of(const std::filesystem::path& in_mirror) const {
    return "/" / in_mirror.lexically_relative(mirror_);
  }
  bool has_source(const std::filesystem::path& source) const { return sources_.contains(source); }

  const std::vector<GitSource>& checkouts() const { return checkouts_; }  // with the submodules

  // These are paths in the mirror.
  const std::set<std::filesystem::path>& copies() const { return copies_; }
  const std::set<std::filesystem::path>& grafts() const { return grafts_; }

  // A checksum of the tracked files in a folder that are otherwise in the working tree. Empty if
  // there are none.
  std::string difference_in(const std::filesystem::path& folder) const;

 private:
  struct WorkingTree;
  bool is_in_a_checkout(const std::filesystem::path& real) const;
  void add_untracked(const std::filesystem::path& folder, const WorkingTree& working);
  void add_link(const std::filesystem::path& real);
  bool copy_if_small(const std::filesystem::path& real, const WorkingTree& working);
  void graft(const std::filesystem::path& real);

  std::filesystem::path mirror_;
  std::vector<GitSource> checkouts_;
  std::set<std::filesystem::path> sources_;  // those that the revision has
  std::set<std::filesystem::path> copies_;
  std::set<std::filesystem::path> grafts_;
  std::set<std::filesystem::path> changed_;
};

}  // namespace assay
