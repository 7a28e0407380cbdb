// What one run is to do: which benchmarks, on which variants, under which flags.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/report.h"
#include "rules/rules.h"

namespace assay {

struct RunRequest {
  std::vector<std::string> benchmarks;  // names or globs; none means all
  std::optional<std::string> reference;
  std::optional<std::vector<std::string>> candidates;  // unset: those of suite.yaml
  std::optional<Shard> shard;
  size_t jobs = 1;
  bool jobs_chosen = false;  // by the user, and so for Slurm's nodes too
  bool no_timing = false;
  Gates gates;
};

struct Toolset {
  Variant variant;
  std::string version;  // all that its `version` printed
  std::optional<std::string> unavailable;
};

struct Plan {
  Project project;
  Suite suite;
  RunRequest request;
  std::vector<Benchmark> benchmarks;
  Toolset reference;
  std::vector<Toolset> candidates;

  // A mode has a result for each candidate, or one if there are none.
  size_t slots() const { return std::max<size_t>(1, candidates.size()); }
  const Toolset* candidate(size_t slot) const {
    return candidates.empty() ? nullptr : &candidates[slot];
  }

  // Why the mode is not run for this slot.
  std::optional<std::string> skip_reason(const Mode& mode, size_t slot) const;
};

// Reads and checks the rules. Runs nothing.
Plan make_plan(const Project& project, const RunRequest& request);

Toolset probe_variant(const Project& project, const Variant& variant);

// Throws an Error if a variant that is not optional is unavailable.
void probe_variants(Plan& plan);

// The line of a `version` command's output that has the number.
std::string short_version(const std::string& version);

// The processor and, if one of the variants uses it, the GPU.
std::string hardware_of(const std::vector<const Toolset*>& toolsets);

// A report with a new id and no results yet.
Report start_report(const Plan& plan);

// Which shard of `count` the index-th benchmark belongs to, from 1.
inline int shard_of(size_t index, int count) {
  return static_cast<int>(index % static_cast<size_t>(count)) + 1;
}

}  // namespace assay
