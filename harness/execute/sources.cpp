#include "execute/sources.h"

#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"
#include "execute/command_env.h"
#include "os/checksum.h"
#include "os/file_copy.h"
#include "os/files.h"
#include "os/tree.h"

namespace assay {

fs::path Sources::copy_folder_in(const fs::path& parent, const Source& source) const {
  if (source.folder.empty()) return parent;
  return parent / (project_.root / source.folder / "").lexically_normal().parent_path().filename();
}

const Revision* Sources::revision(const std::string& name) {
  if (name.empty()) return nullptr;
  const std::lock_guard lock(mutex_);
  const fs::path mirror = scratch_ / kRevisionsFolder / std::to_string(revisions_.size());
  return &revisions_.try_emplace(name, name, project_, folders_, mirror).first->second;
}

fs::path Sources::project_at(const std::string& name) {
  return name.empty() ? project_.root : revision(name)->mirrored(project_.root);
}

std::string Sources::version_of(const BuildSpec& prepare, const Variant& preparer,
                                const std::string& name) {
  if (name.empty()) return "";
  const auto leads_there = [](auto& one) { return contains(one.value, kProjectVariable); };
  const bool is_led_out =
      prepare.mentions(kProjectVariable) || std::ranges::any_of(preparer.env, leads_there);
  if (prepare.source.folder.empty() && !is_led_out) return "";
  const Revision& earlier = *revision(name);
  const fs::path folder = is_led_out ? "/" : fs::canonical(project_.root / prepare.source.folder);
  const std::lock_guard lock(mutex_);
  if (!versions_.contains({folder, name})) {
    versions_[{folder, name}] =
        earlier.difference_in(is_led_out || has_a_way_out(folder) ? "/" : folder);
  }
  return versions_[{folder, name}];
}

// Through a link, or a script that names $ASSAY_PROJECT, it may read any file of the repository.
bool Sources::has_a_way_out(const fs::path& folder) const {
  const TreeState state(folder, {.leave_out = {project_.state, folder / ".git"}});
  return !outward_links(folder, state.entries()).empty() ||
         std::ranges::any_of(state.entries(), [&](const TreeEntry& entry) {
           constexpr uint64_t kLargestScript = 1 << 20;
           return S_ISREG(entry.mode) && entry.size <= kLargestScript &&
                  file_holds_any(folder / entry.name, {kProjectVariable});
         });
}

fs::path Sources::folder_at(const Source& source, const std::string& name) {
  fs::path working = fs::canonical(project_.root / source.folder);
  const Revision* const earlier = revision(name);
  if (!earlier) return working;
  if (!earlier->has_source(working))
    fail("the revision '{}' has no {}", name, display_path(working));
  return earlier->mirrored(working);
}

// Each case of a large folder asks for the same headers.
std::vector<std::string> Sources::matches(const fs::path& folder, const std::string& glob) {
  if (!is_glob(glob))
    return fs::exists(fs::symlink_status(folder / glob)) ? std::vector{glob}
                                                         : std::vector<std::string>();
  const std::lock_guard lock(mutex_);
  if (const auto known = matches_.find({folder, glob}); known != matches_.end())
    return known->second;
  return matches_[{folder, glob}] = find_matches(folder, glob, FolderLinks::kFollow);
}

std::optional<std::vector<std::string>> Sources::chosen_paths(const Source& source,
                                                              const std::string& name) {
  if (source.copy.empty() || std::ranges::count(source.copy, ".") > 0) return std::nullopt;
  const fs::path folder = folder_at(source, name);
  std::vector<std::string> chosen;
  for (const std::string& glob : source.copy) {
    const std::vector<std::string> found = matches(folder, glob);
    if (found.empty() && !is_glob(glob))
      fail("the source has no '{}'{}", glob, name.empty() ? "" : " at the revision '" + name + "'");
    chosen.insert(chosen.end(), found.begin(), found.end());
  }
  return chosen;
}

void Sources::copy(const Source& source, const std::string& name, const fs::path& to) {
  if (source.folder.empty()) return make_folders(to);
  CopyOptions options = {.link = source.link,
                         .leave_out = {project_.state, project_.root / ".assay", scratch_},
                         .only = chosen_paths(source, name),
                         .time = CopyTime::kCompiledIsOldest};
  if (const Revision* const earlier = revision(name)) {
    options.grafts = &earlier->grafts();
    options.link_targets[".git"] = folder_at(source, "") / ".git";
    for (const fs::path& own : {project_.state, scratch_})
      options.leave_out.push_back(earlier->mirrored(own));
  }
  copy_tree(folder_at(source, name), to, options);
  if (!source.dir.empty()) make_folders(to / source.dir);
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

SharedFolders Sources::linked_from(const fs::path& folder, const std::vector<TreeEntry>& entries,
                                   const std::vector<fs::path>& own) {
  SharedFolders found;
  std::vector<fs::path> targets = outward_links(folder, entries);
  while (!targets.empty()) {
    const fs::path target = std::move(targets.back());
    targets.pop_back();
    const auto holds_it = [&](const fs::path& one) { return is_inside(target, one); };
    // Git refreshes its index even when it is only asked something.
    if (std::ranges::any_of(own, holds_it) || target.filename() == ".git") continue;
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
