#include "os/tree_watcher.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

namespace assay {
namespace {

// The numbers of entries for which inotify is used. With fewer, looking at all is quicker than
// closing an inotify. With more, the watches would use up those that the user's other programs
// need.
constexpr size_t kFewestNotified = 64;
constexpr size_t kMostNotified = 50'000;

// On a network file system, inotify misses what other machines write.
bool is_on_local_disk(const fs::path& path) {
  constexpr uint32_t kZfsMagic = 0x2fc12fc1;
  constexpr auto kLocal =
      std::to_array<uint32_t>({EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, TMPFS_MAGIC,
                               F2FS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, kZfsMagic});
  struct statfs system = {};
  return ::statfs(path.c_str(), &system) == 0 &&
         std::ranges::count(kLocal, static_cast<uint32_t>(system.f_type)) > 0;
}

std::string name_below(const std::string& folder, const std::string& name) {
  return folder.empty() || name.empty() ? folder + name : folder + "/" + name;
}

}  // namespace

TreeWatcher::TreeWatcher(fs::path root, const TreeState& state, TreeWatch watch)
    : root_(std::move(root)), watch_(std::move(watch)) {
  const size_t count = state.entries().size();
  if (watch_.is_looked_at_often && state.is_whole() && count >= kFewestNotified &&
      count <= kMostNotified)
    inotify_ = Descriptor(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  for (const TreeEntry& entry : state.entries()) {
    entries_.emplace_hint(entries_.end(), entry.name, entry);
    add_watch(entry);
  }
}

// A file has a watch of its own, since its folder hears nothing of a write through a hard link.
void TreeWatcher::add_watch(const TreeEntry& entry) {
  constexpr uint32_t kOfFolder = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB;
  constexpr uint32_t kOfFile = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB;
  if (!inotify_) return;
  const fs::path path = name_below(root_, entry.name);
  const bool is_folder = S_ISDIR(entry.mode);
  const int number = ::inotify_add_watch(inotify_.get(), path.c_str(),
                                         (is_folder ? kOfFolder : kOfFile) | IN_DONT_FOLLOW);
  if (number < 0 || (is_folder && !is_on_local_disk(path))) {
    inotify_ = Descriptor();
    return;
  }
  watched_[number].insert(entry.name);
}

void TreeWatcher::read_events() {
  alignas(inotify_event) std::array<char, 1 << 14> buffer;
  for (ssize_t filled = 0; (filled = ::read(inotify_.get(), buffer.data(), buffer.size())) > 0;) {
    for (ssize_t at = 0; at < filled;) {
      const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
      at += static_cast<ssize_t>(sizeof *event + event->len);
      if ((event->mask & IN_Q_OVERFLOW) != 0) suspects_.insert("");
      for (const std::string& name : watched_[event->wd])
        suspects_.insert(name_below(name, event->len > 0 ? event->name : ""));
      if ((event->mask & IN_IGNORED) != 0) watched_.erase(event->wd);
    }
  }
  // No event tells that a folder above the root was moved.
  struct stat root = {};
  if (::lstat(root_.c_str(), &root) != 0 || !entries_.contains("") ||
      root.st_ino != entries_.at("").inode)
    suspects_.insert("");
}

void TreeWatcher::look_at(const std::string& name, std::map<std::string, TreeChange>& changes) {
  const fs::path path = name_below(root_, name);
  if (!name.empty() && std::ranges::count(watch_.leave_out, path) > 0) return;
  std::map<std::string, TreeEntry> before;
  if (auto own = entries_.extract(name)) before.insert(std::move(own));
  const std::string prefix = name.empty() ? "" : name + "/";
  for (auto below = entries_.lower_bound(prefix);
       below != entries_.end() && below->first.starts_with(prefix);)
    before.insert(entries_.extract(below++));

  const TreeState now(path, watch_);
  for (TreeEntry entry : now.entries()) {
    entry.name = name_below(name, entry.name);
    entries_[entry.name] = entry;
    // Also if it looks the same: a folder that was made again may have got its old inode.
    add_watch(entry);
    const auto old = before.extract(entry.name);
    if (old && old.mapped() == entry) continue;
    changes[entry.name] = {entry.name, old ? std::optional(old.mapped()) : std::nullopt, entry};
    // It may have been written to again before its watch began.
    suspects_.insert(entry.name);
  }
  for (const auto& [gone, entry] : before) changes[gone] = {gone, entry};
}

std::vector<TreeChange> TreeWatcher::take_changes() {
  if (inotify_) read_events();
  std::set<std::string> suspects = std::exchange(suspects_, {});
  if (!inotify_ || suspects.contains("")) suspects = {""};
  std::map<std::string, TreeChange> changes;
  for (const std::string& name : suspects) look_at(name, changes);
  std::vector<TreeChange> sorted;
  sorted.reserve(changes.size());
  for (auto& [name, change] : changes) sorted.push_back(std::move(change));
  return sorted;
}

}  // namespace assay
