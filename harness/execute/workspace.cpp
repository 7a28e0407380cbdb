#include "execute/workspace.h"

#include <sys/stat.h>

#include <algorithm>

#include "os/checksum.h"
#include "os/files.h"

namespace assay {

Workspace::Workspace(Build build, std::shared_ptr<const Snapshot> as_made, const TreeWatch& watch)
    : Workspace(std::move(build), std::move(as_made), TreeState(build.parent, watch), watch) {}

Workspace::Workspace(Build&& build, std::shared_ptr<const Snapshot> as_made, const TreeState& state,
                     const TreeWatch& watch)
    : build_(std::move(build)),
      as_made_(std::move(as_made)),
      watcher_(build_.parent, state, watch) {
  constexpr uint64_t kLargestSummed = 1 << 20;
  if (as_made_) return;
  // A file that is written again within one tick of the clock keeps its times. Waiting for the next
  // tick would add a tenth to the time of a small test, so small files are read instead.
  const int64_t now = file_clock_now();
  for (const TreeEntry& entry : state.entries()) {
    if (!S_ISREG(entry.mode) || (entry.changed < now && entry.changed % 1'000'000'000 != 0))
      continue;
    if (entry.size > kLargestSummed || (entry.mode & S_IRUSR) == 0) {
      state.wait_for_next_tick();
      return;
    }
    newest_files_[entry.name] = file_checksum(build_.parent / entry.name);
  }
}

bool Workspace::can_be_restored() const {
  if (is_half_restored_) return false;
  return as_made_ ||
         (!has_changed_the_build_ && std::ranges::all_of(newest_files_, [&](auto& file) {
           return file_checksum(build_.parent / file.first) == file.second;
         }));
}

void Workspace::begin_run() {
  if (written_last_.empty()) return;
  written_earlier_.merge(std::exchange(written_last_, {}));
  checkpoint_.reset();
  // Otherwise a file that this run writes again could look unchanged.
  wait_for_file_clock();
}

void Workspace::end_run() {
  for (const TreeChange& change : watcher_.take_changes()) {
    has_changed_the_build_ =
        has_changed_the_build_ || (change.before && !written_earlier_.contains(change.name));
    written_last_.insert(change.name);
    links_.erase(change.name);
    if (change.after && S_ISLNK(change.after->mode)) links_[change.name] = *change.after;
  }
}

std::vector<TreeEntry> Workspace::new_links() const {
  std::vector<TreeEntry> links;
  links.reserve(links_.size());
  for (const auto& [name, entry] : links_) links.push_back(entry);
  return links;
}

void Workspace::restore(const std::set<std::string>& names, const Snapshot* from) {
  std::vector<std::string> outermost;
  for (const std::string& name : names) {
    bool comes_with_a_folder = !name.empty() && names.contains("");
    for (fs::path above = fs::path(name).parent_path(); !above.empty(); above = above.parent_path())
      comes_with_a_folder = comes_with_a_folder || names.contains(above);
    if (!comes_with_a_folder) outermost.push_back(name);
  }
  is_half_restored_ = true;
  // All go first, since two of them may be hard links to one file.
  for (const std::string& name : outermost) remove_tree(build_.parent / name);
  for (const std::string& name : outermost) {
    if (from) from->copy(name, build_.parent);
  }
  is_half_restored_ = false;
  if (!names.empty()) watcher_.take_changes();
}

bool Workspace::reset() {
  end_run();  // of one that an exception cut short
  if (!can_be_restored()) return false;
  written_earlier_.merge(std::exchange(written_last_, {}));
  restore(std::exchange(written_earlier_, {}), as_made_.get());
  checkpoint_.reset();
  links_.clear();
  build_.temporary->clear();
  return true;
}

bool Workspace::undo_last_run() {
  const auto was_written_earlier = [&](auto& name) { return written_earlier_.contains(name); };
  if (!can_be_restored() ||
      (!checkpoint_ && std::ranges::any_of(written_last_, was_written_earlier)))
    return false;
  restore(std::exchange(written_last_, {}), checkpoint_ ? &*checkpoint_ : as_made_.get());
  return true;
}

void Workspace::checkpoint() {
  begin_run();
  checkpoint_ = Snapshot::of(build_.parent, checkpoint_of(build_.parent));
}

}  // namespace assay
