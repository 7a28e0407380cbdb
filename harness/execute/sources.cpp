#include "execute/sources.h"

#include <sys/stat.h>

#include <algorithm>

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
  if (const auto known = revisions_.find({folder, revision}); known != revisions_.end())
    return known->second;
  const GitSource source = find_in_git(folder, revision);
  const fs::path to = scratch_ / std::to_string(revisions_.size());
  remove_tree(to);
  if (!export_from_git(source, to))
    fail("the revision '{}' has no {}", revision, display_path(folder));
  return revisions_[{folder, revision}] = to / source.path;
}

// Each case of a large folder asks for the same headers.
std::vector<std::string> Sources::matches(const fs::path& folder, const std::string& glob) {
  if (!is_glob(glob))
    return fs::exists(fs::symlink_status(folder / glob)) ? std::vector{glob}
                                                         : std::vector<std::string>();
  const std::lock_guard lock(mutex_);
  if (const auto known = matches_.find({folder, glob}); known != matches_.end())
    return known->second;
  return matches_[{folder, glob}] = find_matches(fs::canonical(folder), glob, FolderLinks::kFollow);
}

fs::path Sources::copy(const Source& source, const std::string& revision, const fs::path& to) {
  if (source.folder.empty()) {
    make_folders(to);
    return {};
  }
  const fs::path working = project_.root / source.folder;
  fs::path folder = revision.empty() ? working : folder_at(working, revision);
  CopyOptions options = {.link = source.link,
                         .leave_out = {project_.state, project_.root / ".assay"}};
  for (const std::string& link : revision.empty() ? std::vector<std::string>() : source.link) {
    // Large data is seldom all in git, so the working tree's serves unless git knows it to differ.
    if (!differs_from_git(find_in_git(working, revision), link))
      options.link_targets[link] = fs::canonical(working) / link;
  }
  if (!source.copy.empty() && std::ranges::count(source.copy, ".") == 0) {
    options.only.emplace();
    for (const std::string& glob : source.copy) {
      const std::vector<std::string> found = matches(folder, glob);
      if (found.empty() && !is_glob(glob))
        fail("the source has no '{}'{}", glob,
             revision.empty() ? "" : " at the revision '" + revision + "'");
      options.only->insert(options.only->end(), found.begin(), found.end());
    }
  }
  copy_tree(folder, to, options);
  if (!source.dir.empty()) make_folders(to / source.dir);
  return folder;
}

std::string Sources::checksum(const Source& source, const fs::path& copy,
                              const TreeState& state) const {
  // A project may be its own source, and then its baselines and rules are not what is built.
  const bool is_project = fs::equivalent(project_.root / source.folder, project_.root);
  const std::string files =
      tree_checksum(copy, is_project ? std::vector<std::string>{"baselines", "rules"}
                                     : std::vector<std::string>());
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

SharedFolders Sources::linked_from(const fs::path& folder, const TreeState& state,
                                   const fs::path& inputs) {
  SharedFolders found;
  std::vector<fs::path> targets = outward_links(folder, state);
  while (!targets.empty()) {
    const fs::path target = std::move(targets.back());
    targets.pop_back();
    // Git refreshes its index even when it is only asked something.
    if (is_inside(target, inputs) || target.filename() == ".git") continue;
    const std::lock_guard lock(mutex_);
    auto& shared = linked_[target];
    if (!shared)
      shared = std::make_shared<SharedFolder>(SharedFolder::Kind::kLink, target, watch_for(target));
    if (std::ranges::count(found, shared) > 0) continue;
    found.push_back(shared);
    std::ranges::copy(shared->links(), std::back_inserter(targets));
  }
  return found;
}

TreeWatch Sources::watch_for(const fs::path& target) const {
  return {kMostWatched, {project_.state, target / ".git"}, true};
}

std::optional<Failure> Sources::written_through_new_link(const SharedFolders& before,
                                                         const SharedFolders& after,
                                                         int64_t since) const {
  // A file from the future, as archives have them, was not written now.
  constexpr int64_t kClockSkew = 60'000'000'000;
  const int64_t latest = file_clock_now() + kClockSkew;
  for (const auto& shared : after) {
    if (!shared->is_watched() || std::ranges::count(before, shared) > 0) continue;
    const TreeState now(shared->folder(), watch_for(shared->folder()));
    if (std::ranges::none_of(now.entries(), [&](const TreeEntry& entry) {
          return entry.modified >= since && entry.modified <= latest;
        }))
      continue;
    return Failure{
        .reason = fmt::format("or a command beside it wrote to {}, which it had linked and every "
                              "variant reads; write to the current folder instead",
                              display_path(shared->folder())),
        .blameless = true};
  }
  return std::nullopt;
}

}  // namespace assay
