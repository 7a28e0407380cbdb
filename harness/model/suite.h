// What rules/suite.yaml says.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"

namespace assay {

struct Variant {
  std::string name;
  EnvironmentLevel env;
  std::optional<Command> version;
  std::optional<Command> launcher;
  bool gpu = false;
  bool optional = false;
  bool cache = false;  // compiler caches may serve its builds
  std::string baselines = "default";
  EnvironmentLevel variables;  // of its case in a matrix; they come before `env`
  std::string revision;    // of git, from which its sources are taken; empty means the working tree
  std::string stands_for;  // the variant of suite.yaml, if this one was made up from it

  // The name by which rules know it.
  const std::string& rule_name() const { return stands_for.empty() ? name : stands_for; }
};

// The variant with its sources from git, by the name VARIANT@REVISION.
Variant at_revision(Variant variant, const std::string& revision);

struct SlurmSettings {
  int shards = 4;
  std::vector<std::string> options;  // for sbatch
};

struct Suite {
  std::string reference;
  std::vector<std::string> candidates;
  std::vector<Variant> variants;
  int keep_runs = 5;        // whose outputs stay on disk
  int keep_history = 1000;  // whose reports stay in the history
  SlurmSettings slurm;

  std::vector<std::string> variant_names() const;

  // Throws an Error that lists the variants if there is none of that name.
  const Variant& variant(const std::string& name) const;

  // The variants that a name, a group or a glob picks, in their order. A name means only itself.
  std::vector<std::string> variants_matching(const std::string& pattern) const;
};

}  // namespace assay
