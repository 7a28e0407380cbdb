// Builds and runs one benchmark with toolchains that are made up on the spot, in a scratch folder
// that goes with it. Nothing here enters the history. May be used from several threads.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "bisect/compiler/family.h"
#include "bisect/compiler/records.h"
#include "execute/executor.h"
#include "execute/plan.h"
#include "os/files.h"
#include "store/runs.h"

namespace assay::bisect {

// How to make one build.
struct Recipe {
  Variant variant;  // for all but its variables
  Environment env;  // with every $VARIABLE expanded
  bool stands_in = false;
  fs::path store;  // these are the stand-in's Orders
  bool reuse = false;
  Words extra;
  std::map<std::string, Swap> swaps;
};

struct ToolResult {
  bool succeeded = false;
  std::string output;  // both streams
};

class Workshop {
 public:
  // Prepares the inputs. `alone` keeps other runs of the project off the machine, for timing.
  Workshop(const Plan& plan, const Benchmark& benchmark, bool alone, const Progress& progress);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  const Plan& plan() const { return plan_; }
  const Benchmark& benchmark() const { return benchmark_; }
  const Inputs& inputs() const { return *inputs_; }

  // A path that is not in use. All those of one kind have one length.
  fs::path new_path(std::string_view kind);

  Recipe recipe_of(const Variant& variant) const;
  Build build(const BuildSpec& spec, const Recipe& recipe);
  Capture run(const Build& build, const RunSpec& spec, bool observe_gpu,
              const std::optional<Preload>& preload = std::nullopt);
  static std::string log_of(const Build& build);
  static bool has_stood_in(const Build& build);
  static void discard(const Build& build);

  // Runs a compiler or one of its tools.
  ToolResult run_tool(const Words& words, const Environment& env, const fs::path& folder,
                      double timeout);

  CompilerFamily family_of(const Words& compiler, const Environment& env);

 private:
  void stand_in(const Recipe& recipe, const fs::path& work, Environment& env);

  const Plan& plan_;
  const Benchmark& benchmark_;
  FileLock machine_;
  RunFolder scratch_;
  // Not in the project, whose path may hold a blank that an unquoted $CC would split at.
  TemporaryFolder links_;
  CommandRunner runner_;
  Jobs jobs_;
  Executor executor_;
  std::atomic<size_t> paths_ = 0;
  std::shared_ptr<Inputs> inputs_;
  std::mutex turn_;
  std::mutex mutex_;
  std::map<std::pair<Words, std::string>, CompilerFamily> families_;  // by words and PATH
};

}  // namespace assay::bisect
