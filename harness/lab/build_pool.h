// Which benchmarks share their inputs and builds. Each is made when it is first asked for, and goes
// after the last benchmark that uses it. May be used from several threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/executor.h"
#include "execute/plan.h"
#include "lab/shared_build.h"
#include "lab/toolchain_use.h"

namespace assay {

// Which of a side's builds is meant.
enum class Generation {
  kFirst,
  kSecond,  // shows whether a result depends on the build, as through a time stamp
  kSpoiled  // with broken compiler variables, to see if they are used; see toolchain_use.h
};
constexpr auto names_of(Generation) { return names("", "again", "spoiled"); }

class BuildPool {
 public:
  // With `all_repeat`, any mode may be run several times, whatever its rule asks for.
  BuildPool(const Plan& plan, Sources& sources, Executor& executor, fs::path folder,
            bool all_repeat);

  // Whether the benchmark is the first of several with some build, which the others will wait for.
  bool leads_others(size_t benchmark) const { return users_[benchmark].leads_others; }

  // The $ASSAY_INPUTS of that variant. Revisions with the same source share one run of `prepare`.
  std::shared_ptr<Inputs> inputs(size_t benchmark, const Variant& variant);

  // It is not made before its ensure(). `log` is used if this is the first to ask.
  BuildRef build(size_t benchmark, size_t mode, const Side& side, Generation generation,
                 const fs::path& log);

  // For a build that was made. See lab/toolchain_use.h.
  ToolchainProbe toolchain_probe(const Build& candidate, bool has_same_executables) {
    return assay::toolchain_probe(plan_.reference().variant, candidate, has_same_executables,
                                  survey_);
  }

  // The benchmark has no more use for its builds. With `keep`, they stay on disk.
  void release(size_t benchmark, bool keep);

 private:
  // What the modes with one build_key() have in common.
  struct BuildGroup {
    fs::path stem;
    Limits limits;  // the widest among its users, each of which is then held to its own
    size_t users = 0;
    bool repeats = false;
    std::map<std::pair<size_t, Generation>, BuildRef> builds;  // by side
  };

  // What the benchmarks with one prepare_key() have in common.
  struct InputsGroup {
    ~InputsGroup();
    Limits limits = {0, 0};
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<Inputs>> inputs;  // by Sources::version_of()
    std::atomic<bool> is_kept = false;
  };

  struct User {
    std::shared_ptr<InputsGroup> inputs;
    std::vector<std::shared_ptr<BuildGroup>> groups;  // by mode
    bool leads_others = false;
  };

  fs::path stem_of(size_t benchmark) const;
  bool may_repeat(const Benchmark& benchmark) const;

  const Plan& plan_;
  Sources& sources_;
  Executor& executor_;
  fs::path folder_;
  std::mutex mutex_;
  std::vector<User> users_;
  BuildSurvey survey_;
};

}  // namespace assay
