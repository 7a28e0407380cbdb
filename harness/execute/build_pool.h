// The inputs and builds of a whole run, shared by value among its benchmarks, and removed after the
// last that uses them. May be used from several threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/shared_build.h"
#include "execute/side.h"

namespace assay {

// What the modes with one build_key() have in common.
struct BuildGroup {
  fs::path stem;
  Limits limits;  // the widest among its users, each of which is then held to its own
  size_t users = 0;
  bool repeats = false;  // some mode runs several times, each from the build as it was
  size_t unfinished = 0;
  bool keep = false;
  std::map<std::pair<size_t, int>, SharedBuild> builds;  // by side and generation

  // Otherwise its one user runs in the build itself.
  bool needs_copies() const { return users > 1 || repeats; }
};

class BuildPool {
 public:
  // The benchmarks must outlive this.
  BuildPool(Executor& executor, fs::path folder, Side reference,
            const std::vector<Benchmark>& benchmarks);

  Executor& executor() { return executor_; }
  const fs::path& folder() const { return folder_; }
  const Side& reference() const { return reference_; }

  // Whether the benchmark is the first of several with some build, which the others will wait for.
  bool leads_others(size_t benchmark) const { return users_[benchmark].leads_others; }

  // Prepares them, unless that has been done.
  std::shared_ptr<Inputs> inputs(size_t benchmark);

  const BuildGroup& group(size_t benchmark, size_t mode) const {
    return *users_[benchmark].groups[mode];
  }

  // A later generation is the same build made again.
  SharedBuild& build(size_t benchmark, size_t mode, const Side& side, int generation);

  // Gives the benchmark groups of its own in place of those that it shared.
  void unshare(size_t benchmark);

  // The benchmark has no more use for its builds. With `keep`, they stay on disk with the run.
  void release(size_t benchmark, bool keep);

 private:
  struct InputsGroup {
    Limits limits = {0, 0};  // as for a build
    std::mutex mutex;
    std::shared_ptr<Inputs> inputs;
    size_t unfinished = 0;
    bool keep = false;
  };

  struct User {
    std::shared_ptr<InputsGroup> inputs;
    std::vector<std::shared_ptr<BuildGroup>> groups;  // by mode
    bool leads_others = false;
  };

  fs::path stem_of(size_t benchmark) const;
  bool is_last_use(size_t& unfinished, bool& is_kept, bool keep);
  void release_groups(const std::vector<std::shared_ptr<BuildGroup>>& groups, bool keep);

  Executor& executor_;
  fs::path folder_;
  Side reference_;
  const std::vector<Benchmark>& benchmarks_;
  std::mutex mutex_;
  std::vector<User> users_;
};

}  // namespace assay
