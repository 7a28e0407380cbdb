// The builds of one benchmark: one for each side and each group of modes that share a build.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execute/executor.h"
#include "execute/side.h"

namespace assay {

// One mode on one side.
struct SideTask {
  const Mode* mode;
  const Side* side;
};

// Why a task is run, which names the folder of its outputs below that of its first run.
enum class RunKind { kFirst, kRerun, kReplay, kTimed };
constexpr auto names_of(RunKind) { return names("", "again", "replayed", "timed"); }

// What all the benchmarks of a run share.
struct RunContext {
  Executor& executor;
  fs::path folder;
  Side reference;
  size_t threads = 1;  // for the sides of one benchmark
};

class BenchmarkBuilds {
 public:
  // `number` keeps this benchmark's work folders apart from those of others.
  BenchmarkBuilds(const RunContext& context, const Benchmark& benchmark, size_t number);

  // Prepares the inputs, copies and builds, as far as the tasks need and it has not been done.
  void build(const std::vector<SideTask>& tasks);

  // Builds and runs the tasks: side by side, except those that share a folder or the inputs.
  std::vector<Capture> run_all(const std::vector<SideTask>& tasks);

  // One run of a task that has been built. A failure to prepare or build comes back as its own.
  Capture run(const SideTask& task, RunKind kind, bool observe_gpu);

  const Build& build_of(const SideTask& task) const { return builds_.at(key_of(task)).build; }

  // Whether runs have changed the reference's copy in more than this mode's outputs.
  bool reference_has_leftovers(const Mode& mode) const;
  void rebuild_reference(const Mode& mode);

  Provenance provenance(const Mode& mode) const;

  // Adds `same-binary` to the capture of a candidate whose build has the reference's code.
  void warn_of_same_binary(const SideTask& task, Capture& capture);

  void remove_work() const;

 private:
  struct Entry {
    Build build;
    std::string source_checksum;
    std::string stamp;  // of the reference's copy as it was built
    std::optional<std::string> executables;
  };
  using Key = std::pair<size_t, size_t>;  // the build group, and the side

  Key key_of(const SideTask& task) const {
    return {benchmark_.build_group(*task.mode), task.side->number};
  }
  fs::path side_folder(const char* kind, const SideTask& task) const;
  Entry build_one(const SideTask& task);

  const RunContext& context_;
  const Benchmark& benchmark_;
  fs::path stem_;
  std::shared_ptr<Inputs> inputs_;
  std::map<Key, Entry> builds_;
};

}  // namespace assay
