// The builds of one benchmark, a workspace for each variant and each group of modes that share one.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "execute/executor.h"
#include "execute/inputs.h"
#include "execute/jobs.h"
#include "execute/plan.h"

namespace assay {

// One mode on one variant.
struct SideTask {
  const Mode* mode;
  const Toolset* toolset;
};

class Sides {
 public:
  // `number` keeps this benchmark's work folders apart from those of others in `run_folder`.
  Sides(const Plan& plan, const Benchmark& benchmark, size_t number, const fs::path& run_folder,
        Jobs& jobs);

  // Prepares the inputs, copies and builds, as far as the tasks need and it has not been done.
  void build(const std::vector<SideTask>& tasks);

  // Builds and runs the tasks: side by side, except those that share a folder or the inputs.
  std::vector<Capture> run_all(const std::vector<SideTask>& tasks);

  // One run of a task that has been built. A failure to prepare or build comes back as its own. The
  // outputs go to VARIANT, or VARIANT/`occasion`.
  Execution run(const SideTask& task, const std::string& occasion, bool observe_gpu);

  // Whether runs have changed the reference's copy in more than this mode's outputs.
  bool reference_has_leftovers(const Mode& mode) const;
  void rebuild_reference(const Mode& mode);

  Provenance provenance_of(const Mode& mode) const;

  // Adds `same-binary` to the capture of a candidate whose build has the reference's code.
  void warn_of_same_binary(const SideTask& task, Capture& capture);

  void remove_work() const;

 private:
  struct Build {
    Workspace workspace;
    const Mode* first_mode;
    std::optional<Capture> failure;
    std::string source_checksum;
    std::string stamp;  // of the reference's copy as it was built
    std::optional<std::string> executables;
  };
  using BuildKey = std::pair<size_t, size_t>;  // the group's first mode, and the variant

  BuildKey key_of(const SideTask& task) const;
  fs::path side_folder(const char* kind, const Mode& mode, const Variant& variant) const;
  void build_one(Build& build);
  size_t threads() const;

  const Plan& plan_;
  const Benchmark& benchmark_;
  fs::path run_folder_;
  fs::path stem_;
  Jobs& jobs_;
  Inputs inputs_;
  bool prepared_ = false;
  std::optional<Capture> unprepared_;
  std::map<BuildKey, Build> builds_;
};

}  // namespace assay
