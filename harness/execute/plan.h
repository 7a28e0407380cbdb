// What one run is to do: which benchmarks, on which variants, under which flags.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/secrets.h"
#include "execute/side.h"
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
  bool only_failed = false;            // `benchmarks` are those that failed when they last ran
  std::optional<std::string> against;  // a revision
  FurtherModes further_modes;
  bool is_recorded = true;            // in the history
  std::optional<std::string> metric;  // the headline of every mode, as a rule would name it
};

struct Plan {
  Project project;
  Suite suite;
  RunRequest request;
  std::vector<Benchmark> benchmarks;
  std::vector<Side> sides;  // by their numbers

  const Side& reference() const { return sides.front(); }
  std::span<const Side> candidates() const { return std::span(sides).subspan(1); }

  // A mode has a result for each pairing: of the reference with a candidate, or alone if there is
  // none.
  size_t pairings() const { return std::max<size_t>(1, candidates().size()); }
  const Side* candidate(size_t pairing) const {
    return sides.size() > 1 ? &sides[pairing + 1] : nullptr;
  }

  // Why the mode is not run for this pairing.
  std::optional<std::string> skip_reason(const Mode& mode, size_t pairing) const;

  // What its variants and the benchmark's rule take from the caller.
  Secrets secrets_of(const Benchmark& benchmark) const;

  // " --reference V" if the request names one, for a command that is to use the same.
  std::string reference_flag() const;

  // The real paths of all folders that a revision is needed for: the sources, and the project if a
  // rule reads that.
  std::set<std::filesystem::path> source_folders() const;
};

// What a revision changes for the mode: its source, or else the project if the mode reads that.
std::optional<std::string> versioned_folder(const Mode& mode);

// Throws an Error for an `env` that uses what is not set, or makes the sides alike.
void check_environments(const Plan& plan);

// Reads and checks the rules. Runs nothing.
Plan make_plan(const Project& project, const RunRequest& request);

Plan make_plan(const Project& project, const RunRequest& request, Rules rules);

// Throws an Error if a variant that is not optional is unavailable.
void probe_variants(Plan& plan);

// A report with a new id and no results yet.
Report start_report(const Plan& plan);

}  // namespace assay
