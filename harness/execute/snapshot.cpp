#include "execute/snapshot.h"

#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/file_copy.h"
#include "os/files.h"

namespace assay {

Snapshot::Snapshot(fs::path root) : root_(std::move(root)), state_(root_) {
  if (!state_.is_whole() || state_.entries().empty())
    fail("cannot read all of the build in {}", root_.string());
  for (const TreeEntry& entry : state_.entries()) {
    if (S_ISREG(entry.mode)) names_by_inode_[entry.inode].push_back(entry.name);
  }
  // A copy keeps these times, so from the next tick on every write to it shows.
  state_.wait_for_next_tick();
}

Snapshot Snapshot::of(const fs::path& folder, fs::path root) {
  const Snapshot original(folder);
  remove_tree(root);
  original.copy("", root);
  return Snapshot(std::move(root));
}

bool Snapshot::mentions(const std::vector<std::string>& texts) const {
  return std::ranges::any_of(state_.entries(), [&](const TreeEntry& entry) {
    const fs::path path = root_ / entry.name;
    if (!S_ISLNK(entry.mode)) return S_ISREG(entry.mode) && file_holds_any(path, texts);
    const std::string target = fs::read_symlink(path);
    return std::ranges::any_of(texts, [&](auto& text) { return contains(target, text); });
  });
}

void Snapshot::copy(const std::string& name, const fs::path& to) const {
  const auto& entries = state_.entries();
  for (auto entry = std::ranges::lower_bound(entries, name, {}, &TreeEntry::name);
       entry != entries.end() && entry->name.starts_with(name); ++entry) {
    if (!name.empty() && entry->name != name && entry->name[name.size()] != '/') continue;
    const fs::path copy = to / entry->name;
    if (S_ISDIR(entry->mode)) make_folders(copy);
    if (S_ISLNK(entry->mode)) fs::copy_symlink(root_ / entry->name, copy);
    if (S_ISFIFO(entry->mode) && ::mkfifo(copy.c_str(), entry->mode & 0777) != 0)
      fail_on("make", copy);
    if (!S_ISREG(entry->mode)) continue;
    const std::vector<std::string>& names = names_by_inode_.at(entry->inode);
    const auto twin = std::ranges::find_if(
        names, [&](auto& other) { return other != entry->name && fs::exists(to / other); });
    if (twin == names.end()) {
      copy_file_with_times(root_ / entry->name, copy);
    } else {
      fs::create_hard_link(to / *twin, copy);
    }
  }
}

}  // namespace assay
