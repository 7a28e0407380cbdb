// What rules/suite.yaml says.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"

namespace assay {

// A named toolchain: the compilers and flags that the rules' commands use.
struct Variant {
  std::string name;
  EnvironmentLevel env;
  std::optional<Command> version;   // prints the toolchain's version; it must succeed
  std::optional<Command> launcher;  // starts each run, as `mpirun -n 4` does
  bool gpu = false;                 // it must launch a GPU kernel, and is timed on the device
  bool optional = false;  // if it is unavailable, its results are skipped and the run goes on
  bool cache = false;     // compiler caches may serve its builds
  std::string baselines = "default";  // the set of baselines to use when it is the reference
  EnvironmentLevel variables;  // what `each` gave it, in a matrix of variants; `env` may use them
  std::string revision;        // the git revision of its sources; empty means the working tree
  std::string stands_for;      // the variant in suite.yaml that this one was derived from, if any

  // The name by which rules refer to it, as in `variants` and in pins.
  const std::string& rule_name() const { return stands_for.empty() ? name : stands_for; }
};

// A copy of the variant that takes its sources from git. It is named VARIANT@REVISION.
Variant at_revision(Variant variant, const std::string& revision);

struct SlurmSettings {
  int shards = 4;
  std::vector<std::string> options;  // for sbatch
};

struct Suite {
  std::string reference;
  std::vector<std::string> candidates;
  std::vector<Variant> variants;
  int keep_runs = 5;        // how many runs keep their outputs on disk
  int keep_history = 1000;  // how many runs keep their reports in the history
  SlurmSettings slurm;

  std::vector<std::string> variant_names() const;

  // Throws an Error that lists the variants if there is none of that name.
  const Variant& variant(const std::string& name) const;

  // The variants that a name, a group or a glob selects, in the order of suite.yaml. The exact name
  // of a variant selects only that variant.
  std::vector<std::string> variants_matching(const std::string& pattern) const;
};

}  // namespace assay
