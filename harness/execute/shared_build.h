// One side's build of one BuildSpec, made once for all the benchmarks that use it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "execute/workspace.h"

namespace assay {

// May be used from several threads.
class SharedBuild {
 public:
  // Its folders are `stem` with endings of one length.
  explicit SharedBuild(fs::path stem) : stem_(std::move(stem)) {}

  // Calls `make` with the folder, unless that has been done. Without `wait`, it returns at once if
  // another thread is at it.
  void ensure(const std::function<Build(const fs::path&)>& make, bool wait);

  const Build& build() const { return *build_; }

  // A copy that is as the build left it. There are only as many as are in use at once.
  std::unique_ptr<Workspace> take_copy();
  void give_back(std::unique_ptr<Workspace> copy);

  // Removes the copies and, unless it is to be kept, the build.
  void remove(bool keep);

 private:
  fs::path folder(size_t number) const;

  fs::path stem_;
  std::mutex mutex_;
  std::optional<Build> build_;
  std::optional<BuildTree> tree_;
  std::vector<std::unique_ptr<Workspace>> idle_;
  size_t copies_ = 0;
};

}  // namespace assay
