#include "lab/shared_build.h"

#include <algorithm>

#include "os/files.h"
#include "os/interrupt.h"

namespace assay {
namespace {

fs::path spare_of(const fs::path& parent) { return parent.string() + ".spare"; }

}  // namespace

SharedBuild::~SharedBuild() {
  idle_.clear();
  try {
    if (!is_kept_) remove_tree(settings_.home.empty() ? folder(0) : settings_.home);
    if (settings_.use == BuildUse::kOnce && builds_ <= 1) return;
    for (size_t number = 0; number <= places_; ++number) {
      if (number > 0) remove_tree(folder(number));
      remove_tree(spare_of(folder(number)));
      remove_tree(Workspace::checkpoint_of(folder(number)));
    }
  } catch (const std::exception&) {
    // What is left goes when the run's folder does.
  }
}

// All these paths have one length, since a program may pad its path, and the length moves the
// stack.
fs::path SharedBuild::folder(size_t number) const {
  return fmt::format("{}.{:03x}", settings_.stem.string(), number);
}

Build SharedBuild::make(const fs::path& parent) {
  Build build = settings_.make(parent, builds_++);
  // Another command changed a shared folder meanwhile. From now on they take turns at it.
  if (build.failure && build.failure->was_disturbed) {
    remove_tree(parent);
    build = settings_.make(parent, builds_++);
  }
  // A report counts them all as one build.
  if (made_ && !build.failure) build.figures = made_->figures;
  return build;
}

void SharedBuild::ensure(bool wait) {
  std::unique_lock lock(making_, std::try_to_lock);
  if (!lock && !wait) return;
  if (!lock) lock.lock();
  if (made_) return;
  const Clock::time_point start = Clock::now();
  made_ = make(folder(0));
  made_at_ = Clock::now();
  cost_ = std::chrono::duration<double>(made_at_ - start).count();
}

Workspace SharedBuild::in_place(Build build, bool with_spare) const {
  std::shared_ptr<const Snapshot> spare;
  if (with_spare && !build.failure)
    spare = std::make_shared<Snapshot>(Snapshot::of(build.parent, spare_of(build.parent)));
  return {std::move(build), spare, {.is_looked_at_often = settings_.use == BuildUse::kShared}};
}

Workspace SharedBuild::in_copy(size_t number) const {
  Build copy = *made_;
  copy.parent = folder(number);
  copy.original = made_->folder;
  copy.folder = made_->folder == made_->parent ? copy.parent : copy.parent / copy.folder.filename();
  copy.temporary = made_->temporary->sibling();
  copy.shared = guarded_;
  copyable_->copy("", copy.parent);
  return {std::move(copy), copyable_, {.is_looked_at_often = true}};
}

void SharedBuild::decide_if_copyable() {
  if (is_copyable_decided_ || settings_.use != BuildUse::kShared) return;
  auto build = std::make_shared<const Snapshot>(made_->parent);
  // By their last parts, so that a path through a link or with ".." is found too.
  if (!build->mentions({made_->parent.filename(), made_->temporary->path().filename()})) {
    copyable_ = std::move(build);
    // A path that the compiler took apart still leads to the build itself.
    guarded_ = made_->shared;
    guarded_.push_back(std::make_shared<SharedFolder>(SharedFolder::Kind::kBuild, made_->parent,
                                                      TreeWatch{kMostWatched}));
  }
  is_copyable_decided_ = true;
}

void SharedBuild::count_time_in_use() {
  const Clock::time_point now = Clock::now();
  seconds_in_use_ += static_cast<double>(places_ - idle_.size()) *
                     std::chrono::duration<double>(now - counted_until_).count();
  counted_until_ = now;
}

bool SharedBuild::is_another_worth_making() {
  count_time_in_use();
  const size_t to_come = std::max(settings_.users - std::min(settings_.users, turns_), waiting_);
  // The time in which further builds were made is no part of a turn.
  const double running = seconds_in_use_ - static_cast<double>(places_ - 1) * cost_;
  const double turn = running / static_cast<double>(turns_);
  return static_cast<double>(to_come) * turn / static_cast<double>(places_) > cost_;
}

std::unique_ptr<TrackedWorkspace> SharedBuild::take(size_t benchmark) {
  constexpr std::chrono::milliseconds kLookAgain(20);
  std::unique_lock lock(mutex_);
  decide_if_copyable();
  ++waiting_;
  while (idle_.empty() && places_ > 0 && !copyable_ && !was_interrupted() &&
         !is_another_worth_making())
    freed_.wait_for(lock, kLookAgain);
  --waiting_;
  throw_if_interrupted();
  count_time_in_use();
  ++turns_;
  if (!idle_.empty()) {
    const auto own =
        std::ranges::find_if(idle_, [&](auto& one) { return one->benchmark == benchmark; });
    if (own != idle_.end()) std::swap(*own, idle_.back());
    std::unique_ptr<TrackedWorkspace> place = std::move(idle_.back());
    idle_.pop_back();
    return place;
  }
  const size_t number = places_++;
  lock.unlock();
  if (copyable_) return std::make_unique<TrackedWorkspace>(TrackedWorkspace{in_copy(number + 1)});
  return std::make_unique<TrackedWorkspace>(TrackedWorkspace{
      in_place(number == 0 ? *made_ : make(folder(number)), settings_.use != BuildUse::kOnce)});
}

void SharedBuild::give_back(std::unique_ptr<TrackedWorkspace> place) {
  // The next benchmark need not fail for a further build that did.
  if (place->workspace.build().failure) return;
  const std::lock_guard lock(mutex_);
  count_time_in_use();
  idle_.push_back(std::move(place));
  freed_.notify_one();
}

void SharedBuild::start_over(TrackedWorkspace& place) {
  place.is_dirty = true;
  if (!place.workspace.reset()) {
    const fs::path parent = place.workspace.build().parent;
    remove_tree(parent);
    place.workspace = in_place(make(parent), true);
  }
  place.modes.clear();
  place.is_dirty = false;
}

}  // namespace assay
