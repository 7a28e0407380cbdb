// A finished run, with what it captured.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/capture.h"
#include "rules/project.h"
#include "store/history.h"

namespace assay {

// What is needed of a stored result to judge it again.
struct StoredVerdict {
  std::optional<std::string> candidate;
  Verdict verdict = Verdict::kPass;
  std::string reason;
  bool was_compared = false;
};

// A run as `--rejudge`, `explain` and `baseline accept` need it. Most results are reduced to their
// verdicts, to save memory.
struct StoredRun {
  Report report;  // without its results
  std::map<ModeName, std::vector<StoredVerdict>> verdicts;
  std::map<ModeName, ModeCaptures> captures;
  // The failed results that rest on no comparison, such as a crash or a time.
  std::multimap<ModeName, Result> uncompared_failures;

  const ModeCaptures* find(const std::string& benchmark, const std::string& mode) const;
};

// Loads the run of this id, or the project's latest real run. Throws an Error if its outputs are
// gone, or if it is another project's.
StoredRun load_stored_run(const Project& project, const History& history,
                          const std::optional<std::string>& id);

// The indices of the results that the names or globs pick. No names pick all results.
std::vector<size_t> results_named(const Report& report, const std::vector<std::string>& names);

// The project's latest run, with those of its results that the names pick, as indices.
struct LatestRun {
  Report report;
  std::vector<size_t> picked;
};
LatestRun load_latest_run(const Project& project, const std::vector<std::string>& names);

// Throws the Error for a state folder that has runs, but none of this project.
[[noreturn]] void fail_on_runs_of_others(const Project& project);

}  // namespace assay
