// One benchmark in the lab: its builds, for the sides of the plan or for variants that are made up
// on the spot, and its runs.
//
// Every run starts from the build as it was made, with an empty $TMPDIR, after the earlier modes
// whose files it may read. The caller need not know what ran before.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "execute/command_env.h"
#include "lab/lab.h"

namespace assay {

// Describes a build that is not shared, such as a mutant of `audit` or a probe of `bisect`.
struct OwnBuild {
  const Side* side = nullptr;  // whose role it has, which decides the modes that apply
  BuildUse use = BuildUse::kOnce;
  // The variant to build with in that folder, if not the side's. Files may be put beside the
  // folder.
  std::function<Variant(const fs::path& parent)> variant;
  std::function<void(const fs::path& copy)> edit;  // of the source, before it is built
  Metering metering = Metering::kNone;
};

struct HowToRun {
  fs::path folder;  // for the outputs; by default one that goes with the build, or else the lab
  std::optional<Preload> preload;
  std::optional<double> timeout;    // if that is less than the mode's
  std::optional<bool> observe_gpu;  // by default for a gpu variant, unless there is a preload
  // For a timed run: $TMPDIR stays as the mode's last run left it, and no mode is run again.
  bool is_timed = false;
  bool is_judged = false;  // also notes its other files and outside programs, for the doubts
  // For a build that may hang: each earlier mode gets a limit, from the time that it took the
  // reference.
  bool limits_earlier_modes = false;
  Metering metering = Metering::kNone;
};

// May be used from several threads.
class Bench {
 public:
  // `index` is the benchmark's in the plan. A lab gives each benchmark's builds out once.
  Bench(Lab& lab, size_t index);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  Lab& lab() const { return lab_; }
  const Benchmark& benchmark() const { return benchmark_; }

  // The functions below find a mode by its name, so a copy with other limits or variables will do.

  // The side's build for the mode, which other modes and benchmarks may share.
  BuildRef build(const Mode& mode, const Side& side, Generation generation = Generation::kFirst);
  // The same, but it is not made before its ensure().
  BuildRef find_build(const Mode& mode, const Side& side, Generation generation);
  BuildRef build(const Mode& mode, const OwnBuild& own);

  // A failure to prepare or build comes back as the run's own.
  Capture run(const BuildRef& build, const Mode& mode, const HowToRun& how = {});

  // The modes that run before this one on that side, in their order.
  std::vector<const Mode*> earlier_modes(const Mode& mode, size_t side) const;

  // The $ASSAY_INPUTS of that variant. The first call runs `prepare`.
  std::shared_ptr<Inputs> inputs(const Variant& variant);

  Provenance provenance(const Mode& mode);

  // A folder with the names of the benchmark, the mode and the side, under `kind`.
  fs::path folder_of(const char* kind, const Mode& mode, const Side& side) const;

  // Leaves its builds and inputs on disk, for a result that someone will look into.
  void keep_builds() { keeps_builds_ = true; }

 private:
  friend class Lease;

  size_t index_of(const Mode& mode) const;
  std::optional<Capture> failure_of(const Build& build, const Mode& mode) const;

  Lab& lab_;
  size_t index_;
  const Benchmark& benchmark_;
  bool keeps_builds_ = false;
  std::mutex turn_;
  std::mutex mutex_;
  std::map<std::string, double> usual_seconds_;  // of each mode's first run on the reference
};

// One workspace of a build, held while several modes run in it, so that no other benchmark gets in
// between and makes the earlier ones run again.
class Lease {
 public:
  Lease(Bench& bench, BuildRef build) : bench_(bench), build_(std::move(build)) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  Capture run(const Mode& mode, const HowToRun& how = {});

 private:
  void make_ready(const Mode& mode, const HowToRun& how);
  Capture run_here(const Mode& mode, const HowToRun& how);

  Bench& bench_;
  BuildRef build_;
  std::unique_ptr<TrackedWorkspace> place_;
};

// How long a run may take that usually takes `seconds`: enough for a build that is only slow, as
// one without optimization is.
constexpr double generous_timeout(double seconds) { return 10 + 30 * seconds; }

}  // namespace assay
