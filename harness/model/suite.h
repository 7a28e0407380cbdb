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
  std::string baselines = "default";
};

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
};

}  // namespace assay
