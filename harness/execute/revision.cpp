#include "execute/revision.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "os/checksum.h"
#include "os/file_copy.h"
#include "os/files.h"
#include "os/tree.h"
#include "os/tree_state.h"

namespace assay {
namespace {

// A link in the mirror to the machine's own root.
constexpr const char* kWayOut = ".assay-real";

constexpr size_t kMostEntriesCopied = 10'000;
constexpr uint64_t kMostBytesCopied = 100'000'000;

void insert_with_parents(fs::path folder, std::set<fs::path>& folders) {
  while (folders.insert(folder).second) folder = folder.parent_path();
}

}  // namespace

std::vector<GitSource> repositories_at(const std::string& revision, const Project& project,
                                       const std::set<fs::path>& sources) {
  std::map<fs::path, GitSource> found;
  std::optional<GitSource> own;
  try {
    own = find_in_git(project.root, revision);
    found[own->top] = {own->top, ".", own->commit};
  } catch (const Error&) {
    // The revision may be meant for a source that has a repository of its own.
  }
  for (const fs::path& source : sources) {
    const std::vector<fs::path> tops = working_trees_around(source);
    if (!tops.empty() && found.contains(tops.front())) continue;
    const auto outer = own ? std::ranges::find(tops, own->top) : tops.end();
    if (outer != tops.end() && records_submodule(*own, *std::prev(outer))) continue;
    const GitSource other = find_in_git(source, revision);
    found[other.top] = {other.top, ".", other.commit};
  }
  std::vector<GitSource> repositories;
  repositories.reserve(found.size());
  for (auto& [top, repository] : found) repositories.push_back(std::move(repository));
  return repositories;
}

struct Revision::WorkingTree {
  std::set<fs::path> tracked;   // files, and the folders that hold them
  std::set<fs::path> starts;    // the project, the repositories, and all folders above them
  std::set<fs::path> left_out;  // assay's own
};

Revision::Revision(const std::string& name, const Project& project,
                   const std::set<fs::path>& sources, fs::path mirror)
    : mirror_(std::move(mirror)) {
  remove_tree(mirror_);
  for (const GitSource& repository : repositories_at(name, project, sources)) {
    std::ranges::copy(export_from_git(repository, mirrored(repository.top)),
                      std::back_inserter(checkouts_));
  }
  std::ranges::copy_if(sources, std::inserter(sources_, sources_.end()),
                       [&](const fs::path& source) { return fs::is_directory(mirrored(source)); });

  WorkingTree working = {.left_out = {project.state, project.root / ".assay"}};
  insert_with_parents(project.root, working.starts);
  for (const GitSource& checkout : checkouts_) {
    insert_with_parents(checkout.top, working.starts);
    for (const std::string& file : tracked_files(checkout.top))
      insert_with_parents(checkout.top / file, working.tracked);
    for (const std::string& file : files_changed_since(checkout))
      changed_.insert(checkout.top / file);
  }
  for (const fs::path& start : working.starts) make_folders(mirrored(start));
  fs::create_directory_symlink("/", mirror_ / kWayOut);
  for (const fs::path& start : working.starts) add_untracked(start, working);
}

bool Revision::is_in_a_checkout(const fs::path& real) const {
  return std::ranges::any_of(checkouts_, [&](auto& one) { return is_inside(real, one.top); });
}

void Revision::add_untracked(const fs::path& folder, const WorkingTree& working) {
  // A folder far above the project may be closed to its user.
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const fs::path& real = entry.path();
    if (real.filename() == ".git" || working.left_out.contains(real) ||
        working.starts.contains(real))
      continue;
    const fs::path place = mirrored(real);
    const fs::file_status there = fs::symlink_status(place);
    const bool is_link = entry.is_symlink(unreadable);
    if (fs::exists(there) || working.tracked.contains(real)) {
      // A submodule that the revision lacks has nothing for it.
      if (!is_link && entry.is_directory(unreadable) && !fs::exists(real / ".git", unreadable) &&
          (fs::is_directory(there) || !fs::exists(there)))
        add_untracked(real, working);
      continue;
    }
    make_folders(place.parent_path());
    if (is_link) {
      add_link(real);
    } else if (!is_in_a_checkout(real) || !copy_if_small(real, working)) {
      graft(real);
    }
  }
}

// Copies a link, so that it leads to what the revision has in that place.
void Revision::add_link(const fs::path& real) {
  std::error_code gone;
  const fs::path target = fs::read_symlink(real, gone);
  fs::create_symlink(target.is_absolute() && is_in_a_checkout(target) ? mirrored(target) : target,
                     mirrored(real), gone);
}

bool Revision::copy_if_small(const fs::path& real, const WorkingTree& working) {
  const TreeState state(real,
                        {kMostEntriesCopied, {working.left_out.begin(), working.left_out.end()}});
  if (!state.is_whole() || state.bytes() > kMostBytesCopied) return false;
  for (const TreeEntry& entry : state.entries()) {
    const fs::path inner = entry.name.empty() ? real : real / entry.name;
    if (S_ISDIR(entry.mode)) make_folders(mirrored(inner));
    if (S_ISLNK(entry.mode)) add_link(inner);
    // One that is closed to this user, or has just been deleted, is no reason to stop.
    if (S_ISREG(entry.mode) && ::access(inner.c_str(), R_OK) == 0)
      copy_file_with_times(inner, mirrored(inner));
  }
  copies_.insert(mirrored(real));
  return true;
}

// The link is relative, and works only where it is. Otherwise `cp -r` would hand a command the real
// files in place of its own copy.
void Revision::graft(const fs::path& real) {
  const fs::path place = mirrored(real);
  fs::create_symlink(
      (mirror_ / kWayOut / real.relative_path()).lexically_relative(place.parent_path()), place);
  grafts_.insert(place);
}

std::string Revision::difference_in(const fs::path& folder) const {
  Checksum checksum;
  bool differs = false;
  for (const fs::path& file : changed_) {
    if (!is_inside(file, folder)) continue;
    differs = true;
    checksum.add_field(file.native());
    if (fs::is_regular_file(mirrored(file))) checksum.add_field(file_checksum(mirrored(file)));
  }
  return differs ? checksum.hex() : "";
}

}  // namespace assay
