// Has the lab build one benchmark with toolchains that are made up on the spot, with or without the
// wrapper in place of their compilers. May be used from several threads.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/secrets.h"
#include "bisect/compiler/family.h"
#include "bisect/compiler/records.h"
#include "lab/bench.h"

namespace assay::bisect {

// How to make one build.
struct Recipe {
  const Side* side = nullptr;  // in whose role the build is made
  Variant variant;             // all of it counts but its variables, which `env` replaces
  Environment env;             // with every $VARIABLE expanded
  bool uses_wrapper = false;
  fs::path store;  // these three go into the WrapperConfig
  bool reuse = false;
  Words extra;
  std::map<std::string, CallSwap> swaps;  // by BuildUnit::key()
};

struct ToolResult {
  bool succeeded = false;
  std::string output;  // both streams
};

class ProbeBuilder {
 public:
  explicit ProbeBuilder(Bench& bench);

  Bench& bench() const { return bench_; }
  const Plan& plan() const { return bench_.lab().plan(); }
  const Benchmark& benchmark() const { return bench_.benchmark(); }
  const Secrets& secrets() const { return secrets_; }

  fs::path new_path(std::string_view kind) const { return bench_.lab().new_path(kind); }

  // The side as it is, or with the source of another revision.
  Recipe recipe_of(const Side& side) const { return recipe_of(side, side.variant.revision); }
  Recipe recipe_of(const Side& side, const std::string& revision) const;

  // The variables with which the recipe's build command runs.
  Environment build_environment(const Recipe& recipe, const Mode& mode) const;

  BuildRef build(const Mode& mode, const Recipe& recipe, BuildUse use);
  static std::string log_of(const Build& build);
  // Whether the wrapper compiled any source in that build, which must have had no store.
  static bool has_used_wrapper(const Build& build);

  // Runs a compiler or one of its tools.
  ToolResult run_tool(const Words& words, const Environment& env, const fs::path& folder,
                      double timeout) const;
  CompilerFamily family_of(const Words& compiler, const Environment& env);

 private:
  CommandFolders folders_of(const Variant& variant) const;
  Variant with_environment(Variant variant, const Environment& env) const;
  // Writes the wrapper's files for the build in `work`, and points CC and its like in `env` at it.
  void install_wrapper(const Recipe& recipe, const fs::path& work, Environment& env);

  Bench& bench_;
  Secrets secrets_;
  // The links to the wrapper. They are not in the project, whose path may hold a blank at which an
  // unquoted $CC would split.
  std::unique_ptr<TemporaryFolder> links_;
  std::unique_ptr<TemporaryFolder> temporary_;  // the $TMPDIR of recipes and tools
  std::mutex mutex_;
  std::map<std::pair<Words, std::string>, CompilerFamily> families_;  // by words and PATH
};

}  // namespace assay::bisect
