#include "execute/sources.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/glob.h"
#include "os/checksum.h"
#include "os/files.h"
#include "os/git.h"
#include "os/tree.h"

namespace assay {

fs::path Sources::copy_folder_in(const fs::path& parent, const Source& source) const {
  if (source.folder.empty()) return parent;
  return parent / (project_.root / source.folder / "").lexically_normal().parent_path().filename();
}

fs::path Sources::folder_at(const fs::path& folder, const std::string& revision) {
  const std::lock_guard lock(mutex_);
  if (const auto known = revisions_.find({folder, revision}); known != revisions_.end()) return known->second;
  const GitSource source = find_in_git(folder, revision);
  const fs::path to = scratch_ / std::to_string(revisions_.size());
  remove_tree(to);
  if (!export_from_git(source, to)) fail("the revision '{}' has no {}", revision, display_path(folder));
  return revisions_[{folder, revision}] = to / source.path;
}

// Each case of a large folder asks for the same headers.
std::vector<std::string> Sources::matches(const fs::path& folder, const std::string& glob) {
  if (!is_glob(glob)) return fs::exists(fs::symlink_status(folder / glob)) ? std::vector{glob} : std::vector<std::string>();
  const std::lock_guard lock(mutex_);
  if (const auto known = matches_.find({folder, glob}); known != matches_.end()) return known->second;
  return matches_[{folder, glob}] = find_matches(fs::canonical(folder), glob);
}

fs::path Sources::copy(const Source& source, const std::string& revision, const fs::path& to) {
  if (source.folder.empty()) {
    make_folders(to);
    return {};
  }
  const fs::path working = project_.root / source.folder;
  fs::path folder = revision.empty() ? working : folder_at(working, revision);
  CopyOptions options = {.link = source.link, .leave_out = {project_.state, project_.root / ".assay"}};
  if (!source.link.empty()) options.link_root = fs::canonical(working);
  if (!source.copy.empty() && std::ranges::count(source.copy, ".") == 0) {
    options.only.emplace();
    for (const std::string& glob : source.copy) {
      const std::vector<std::string> found = matches(folder, glob);
      if (found.empty() && !is_glob(glob)) fail("the source has no '{}'{}", glob, revision.empty() ? "" : " at the revision '" + revision + "'");
      options.only->insert(options.only->end(), found.begin(), found.end());
    }
  }
  copy_tree(folder, to, options);
  if (!source.dir.empty()) make_folders(to / source.dir);
  return folder;
}

std::string Sources::checksum(const Source& source, const fs::path& copy, const TreeState& state) const {
  // A project may be its own source, and then its baselines and rules are not what is built.
  const bool is_project = fs::equivalent(project_.root / source.folder, project_.root);
  const std::string files = tree_checksum(copy, is_project ? std::vector<std::string>{"baselines", "rules"} : std::vector<std::string>());
  std::string links;
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISLNK(entry.mode)) continue;
    std::error_code broken;
    const fs::path target = fs::weakly_canonical(copy / entry.name, broken);
    const fs::path& base = is_inside(target, copy) ? copy : project_.root;
    links += (is_inside(target, base) ? target.lexically_relative(base) : target).string() + '\0';
  }
  return links.empty() ? files : files + "+" + checksum_of(links).substr(0, 8);
}

SharedFolders Sources::linked_from(const fs::path& folder, const TreeState& state, const fs::path& inputs) {
  // Each is looked through after every command.
  constexpr size_t kMostWatched = 20'000;
  SharedFolders found;
  for (const fs::path& target : outward_links(folder, state)) {
    // Git refreshes its index even when it is only asked something.
    if (is_inside(target, inputs) || target.filename() == ".git") continue;
    const std::lock_guard lock(mutex_);
    auto& shared = linked_[target];
    if (!shared) {
      const TreeWatch watch = {kMostWatched, {project_.state, target / ".git"}, true};
      shared = std::make_shared<SharedFolder>(SharedFolder::Kind::kLink, target, watch);
    }
    found.push_back(shared);
  }
  return found;
}

}  // namespace assay
