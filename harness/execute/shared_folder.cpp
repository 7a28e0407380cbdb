#include "execute/shared_folder.h"

#include <sys/stat.h>

#include <algorithm>

#include "base/error.h"
#include "os/files.h"
#include "os/tree.h"

namespace assay {
namespace {

void copy_as_it_is(const fs::path& from, const fs::path& to) {
  remove_tree(to);
  fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
}

}  // namespace

SharedFolder::SharedFolder(Kind kind, fs::path folder, TreeWatch watch, fs::path spare)
    : kind_(kind), folder_(std::move(folder)), watch_(std::move(watch)), spare_(std::move(spare)) {
  constexpr uint64_t kLargestSpare = 256'000'000;
  watch_.is_looked_at_often = true;
  const TreeState state = start_watching();
  is_watched_ = state.is_whole();
  if (!is_watched_) return;
  if (kind_ == Kind::kLink) links_ = outward_links(folder_, state.entries());
  if (kind_ == Kind::kInputs) checksum_ = tree_checksum(folder_);
  if (state.bytes() > kLargestSpare) spare_.clear();
  if (!spare_.empty()) copy_as_it_is(folder_, spare_);
}

TreeState SharedFolder::start_watching() {
  TreeState state(folder_, watch_);
  watcher_.emplace(folder_, state, watch_);
  state.wait_for_next_tick();
  return state;
}

std::string SharedFolder::name() const {
  return kind_ == Kind::kInputs ? "$ASSAY_INPUTS" : display_path(folder_);
}

bool SharedFolder::has_changed() {
  const std::vector<TreeChange> changes = watcher_->take_changes();
  if (changes.empty()) return false;
  const bool only_files_were_written = std::ranges::all_of(changes, [](const TreeChange& change) {
    const auto& [name, before, after] = change;
    return before && after && S_ISREG(before->mode) && before->mode == after->mode;
  });
  if (kind_ != Kind::kInputs || !only_files_were_written || tree_checksum(folder_) != checksum_)
    return true;
  start_watching();
  return false;
}

void SharedFolder::restore() {
  is_damaged_ = true;
  if (spare_.empty()) return;
  try {
    copy_as_it_is(spare_, folder_);
  } catch (const std::exception&) {
    return;
  }
  start_watching();
  is_damaged_ = tree_checksum(folder_) != checksum_;
}

SharedFolderGuard::SharedFolderGuard(SharedFolders folders) {
  // All enter in one order, so that no two wait for each other.
  std::ranges::sort(folders);
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  for (const auto& folder : folders) {
    if (!folder->is_watched_) continue;
    std::unique_lock lock(folder->mutex_);
    folder->user_left_.wait(lock, [&] { return !folder->one_at_a_time_ || folder->users_ == 0; });
    // What was changed while nobody was here is not this command's doing.
    if (folder->kind_ == SharedFolder::Kind::kLink && folder->users_ == 0 && !folder->is_damaged_)
      folder->is_damaged_ = folder->has_changed();
    entries_.push_back({folder, ++folder->uses_, folder->changes_, ++folder->users_ == 1});
    if (folder->is_damaged_)
      refusal_ =
          Failure{.reason = "could not run, because an earlier command changed " + folder->name(),
                  .blameless = true};
  }
}

SharedFolderGuard::~SharedFolderGuard() {
  for (const Entry& entry : entries_) {
    const std::lock_guard lock(entry.folder->mutex_);
    --entry.folder->users_;
    entry.folder->user_left_.notify_all();
  }
}

std::optional<SharedFolderGuard::Damage> SharedFolderGuard::find_damage() {
  std::optional<Damage> damage;
  for (const Entry& entry : entries_) {
    SharedFolder& folder = *entry.folder;
    const std::lock_guard lock(folder.mutex_);
    if (!folder.is_damaged_ && folder.has_changed()) {
      ++folder.changes_;
      folder.restore();
    }
    if (folder.changes_ == entry.changes || (damage && !damage->failure.blameless)) continue;
    if (folder.kind_ == SharedFolder::Kind::kBuild) {
      damage =
          Damage{{.reason = fmt::format("or a run beside it wrote to {}, a build that benchmarks "
                                        "share; to give each its own, name $ASSAY_CASE in 'build'",
                                        folder.name()),
                  .blameless = true}};
    } else if (entry.was_alone && entry.use_number == folder.uses_) {
      damage = Damage{{fmt::format(
          "changed {}{}, which every variant reads; write to the current folder instead",
          folder.name(), folder.kind_ == SharedFolder::Kind::kLink ? " through a link" : "")}};
    } else {
      folder.one_at_a_time_ = true;
      damage = Damage{
          {.reason = fmt::format(
               "or a command beside it changed {}; assay cannot tell which, but can with -j 1",
               folder.name()),
           .blameless = true},
          !folder.is_damaged_};
    }
  }
  return damage;
}

}  // namespace assay
