#include "execute/workspace.h"

#include <sys/stat.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "os/file_copy.h"
#include "os/files.h"

namespace assay {

BuildTree::BuildTree(const Build& build) : build_(build), state_(build.parent) {
  if (!state_.is_whole() || state_.entries().empty())
    fail("cannot read all of the build in {}", build.parent.string());
  std::map<uint64_t, std::string> by_inode;
  for (const TreeEntry& entry : state_.entries()) {
    if (!S_ISREG(entry.mode)) continue;
    if (const auto [first, is_new] = by_inode.try_emplace(entry.inode, entry.name); !is_new) {
      hard_links_[entry.name] = first->second;
      continue;
    }
    auto offsets = find_in_file(build.parent / entry.name, build.parent.string());
    if (!offsets.empty()) mentions_[entry.name] = std::move(offsets);
  }
  // A copy keeps these times, so from the next tick on every write to it shows.
  state_.wait_for_next_tick();
  // A path that the compiler took apart still leads here.
  build_.shared.push_back(std::make_shared<SharedFolder>(SharedFolder::Kind::kBuild, build.parent,
                                                         TreeWatch{kMostWatched}));
}

void BuildTree::copy(const std::string& name, const fs::path& to) const {
  const fs::path& from = build_.parent;
  if (to.native().size() != from.native().size())
    fail("too many copies of the build in {}", from.string());
  const auto& entries = state_.entries();
  for (auto entry = std::ranges::lower_bound(entries, name, {}, &TreeEntry::name);
       entry != entries.end() && entry->name.starts_with(name); ++entry) {
    if (!name.empty() && entry->name != name && entry->name[name.size()] != '/') continue;
    const fs::path copy = to / entry->name;
    if (S_ISDIR(entry->mode)) make_folders(copy);
    if (S_ISLNK(entry->mode))
      fs::create_symlink(
          replace_all(fs::read_symlink(from / entry->name).string(), from.string(), to.string()),
          copy);
    if (S_ISFIFO(entry->mode) && ::mkfifo(copy.c_str(), entry->mode & 0777) != 0)
      fail_on("make", copy);
    if (!S_ISREG(entry->mode)) continue;
    if (const auto first = hard_links_.find(entry->name); first != hard_links_.end()) {
      fs::create_hard_link(to / first->second, copy);
      continue;
    }
    const auto mentions = mentions_.find(entry->name);
    copy_file_with_times(
        from / entry->name, copy,
        mentions == mentions_.end() ? Patch() : Patch{mentions->second, to.string()});
  }
}

Workspace::Workspace(const BuildTree& tree, const fs::path& parent)
    : tree_(tree), build_(tree.build()) {
  build_.original = std::exchange(build_.parent, parent);
  build_.folder = replace_all(build_.folder.string(), build_.original.string(), parent.string());
  build_.is_patched = tree.mentions_its_path();
  tree.copy("", parent);
  state_ = TreeState(parent);
}

void Workspace::reset() {
  const fs::path& parent = build_.parent;
  std::set<std::string> undone;
  bool has_copied = false;
  for (const std::string& name : state_.differences(TreeState(parent))) {
    bool is_below_undone = undone.contains("");
    for (fs::path above = name; !is_below_undone && !above.empty(); above = above.parent_path())
      is_below_undone = undone.contains(above);
    if (is_below_undone) continue;
    undone.insert(name);
    remove_tree(parent / name);
    if (!state_.find(name)) continue;
    tree_.copy(name, parent);
    has_copied = true;
  }
  if (has_copied) state_ = TreeState(parent);
}

}  // namespace assay
