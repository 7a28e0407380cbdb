#include "execute/shared_build.h"

#include "os/files.h"

namespace assay {

fs::path SharedBuild::folder(size_t number) const {
  return fmt::format("{}.{:03x}", stem_.string(), number);
}

void SharedBuild::ensure(const std::function<Build(const fs::path&)>& make, bool wait) {
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock && !wait) return;
  if (!lock) lock.lock();
  if (!build_) build_ = make(folder(0));
}

std::unique_ptr<Workspace> SharedBuild::take_copy() {
  std::unique_lock lock(mutex_);
  if (!tree_) tree_.emplace(*build_);
  if (idle_.empty()) {
    const fs::path parent = folder(++copies_);
    lock.unlock();
    return std::make_unique<Workspace>(*tree_, parent);
  }
  std::unique_ptr<Workspace> copy = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  copy->reset();
  return copy;
}

void SharedBuild::give_back(std::unique_ptr<Workspace> copy) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(copy));
}

void SharedBuild::remove(bool keep) {
  for (size_t number = keep ? 1 : 0; number <= copies_; ++number) remove_tree(folder(number));
}

}  // namespace assay
