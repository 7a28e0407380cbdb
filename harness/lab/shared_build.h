// One build of one variant, and the workspaces in which it is run.
//
// No byte of a build is ever changed to suit another folder. So a build that several benchmarks
// share is copied only if none of its files holds its path. Otherwise it runs where it was made,
// one benchmark at a time, and is put back from a spare copy in between. It is then made once more
// whenever those who are still to come would wait longer than that takes.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "execute/workspace.h"

namespace assay {

// How often a build will be run. All but kOnce cost a spare copy, from which runs are undone.
enum class BuildUse {
  kOnce,        // if a run changes its files and another follows after all, it is made again
  kRepeatedly,  // by one benchmark
  kShared       // by several
};

// A workspace, and which modes of which benchmark have run in it since it was built or reset.
struct TrackedWorkspace {
  Workspace workspace;
  std::optional<size_t> benchmark;
  std::vector<std::string> modes;
  bool is_dirty = false;  // by a run that was not as the rule has it
};

// May be used from several threads. Its folders go with it, unless it is to be kept.
class SharedBuild {
 public:
  // Copies and builds in the folder that it is given. `number` counts the calls, from 0.
  using Make = std::function<Build(const fs::path& parent, size_t number)>;

  struct Settings {
    fs::path stem;  // its folders are this with endings of one length
    Make make;
    size_t side = 0;  // the number of the side whose role it has
    BuildUse use = BuildUse::kOnce;
    size_t users = 1;
    fs::path home;  // a folder that goes with it
  };

  explicit SharedBuild(Settings settings) : settings_(std::move(settings)) {}
  SharedBuild(const SharedBuild&) = delete;
  SharedBuild& operator=(const SharedBuild&) = delete;
  ~SharedBuild();

  // Builds, unless that has been done. Without `wait`, it returns at once if another thread is
  // building.
  void ensure(bool wait = true);
  const Build& made() const { return *made_; }
  std::chrono::steady_clock::time_point made_at() const { return made_at_; }
  size_t side() const { return settings_.side; }
  const fs::path& home() const { return settings_.home; }

  // A workspace for the caller alone, as its last user left it. Its build may have failed.
  std::unique_ptr<TrackedWorkspace> take(size_t benchmark);
  void give_back(std::unique_ptr<TrackedWorkspace> place);

  // Undoes all runs in the workspace, or else builds it again.
  void start_over(TrackedWorkspace& place);

  void keep() { is_kept_ = true; }

 private:
  using Clock = std::chrono::steady_clock;

  fs::path folder(size_t number) const;
  Build make(const fs::path& parent);
  Workspace in_place(Build build, bool with_spare) const;
  Workspace in_copy(size_t number) const;
  void decide_if_copyable();
  bool is_another_worth_making();
  void count_time_in_use();

  Settings settings_;
  std::mutex making_;
  std::optional<Build> made_;
  Clock::time_point made_at_;
  double cost_ = 0;  // of making it, in seconds
  std::atomic<size_t> builds_ = 0;
  std::atomic<bool> is_kept_ = false;

  std::mutex mutex_;
  std::condition_variable freed_;
  bool is_copyable_decided_ = false;
  std::shared_ptr<const Snapshot> copyable_;  // the build itself, if copies of it will do
  SharedFolders guarded_;                     // what those copies may not change
  std::vector<std::unique_ptr<TrackedWorkspace>> idle_;
  size_t places_ = 0;
  size_t waiting_ = 0;
  size_t turns_ = 0;
  double seconds_in_use_ = 0;
  Clock::time_point counted_until_;
};

using BuildRef = std::shared_ptr<SharedBuild>;

}  // namespace assay
