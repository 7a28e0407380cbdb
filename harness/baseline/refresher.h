// This folder has the `assay baseline` commands:
//
//   review, accept       refresher.h; start here
//   diff                 diff.h
//   import               import.h
//   verify, prune, log   maintenance.h
//
// A "refresh" is what accepting a run would do to one baseline. judge_refresh.h decides whether the
// run's outputs may be saved, and store/baseline_writer.h saves them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "baseline/judge_refresh.h"
#include "baseline/refresh.h"
#include "rules/rules.h"
#include "store/baselines.h"
#include "store/stored_run.h"

namespace assay {

// The values of --why and --rejected.
struct DecisionReason {
  std::string why;
  std::string rejected;
};

// Makes a decision with an id, the time and the user, but no changes yet. Throws an Error if the
// reason is blank.
Decision start_decision(const Project& project, Action action, const DecisionReason& reason);

// Does `baseline review` and `baseline accept`. Both work from stored runs, and never start a run.
class Refresher {
 public:
  // Without `run`, each mode is taken from the latest run that included it.
  Refresher(const Project& project, const std::vector<std::string>& benchmarks,
            const std::optional<std::string>& run, const RefreshOptions& options);

  // Judges every compared mode against its baseline as it is now. Writes nothing.
  std::vector<Refresh> review() const;

  struct AcceptOutcome {
    std::vector<Refresh> refreshes;
    std::optional<std::string> decision_file;  // unless there was nothing to change
  };

  // Saves all baselines that would change, as one decision. With `only`, it saves just that one.
  AcceptOutcome accept(const DecisionReason& reason,
                       const std::optional<BaselineKey>& only = std::nullopt) const;

  // The whole diff of a drifted baseline, or the start of a new one's outputs.
  std::string details(const Refresh& refresh) const;

 private:
  // A mode to refresh, and the stored run that its outputs come from.
  struct Entry {
    const Mode* mode;
    const StoredRun* run;  // null if its outputs are gone
    Refresh refresh;       // as far as the run alone tells
  };

  void add_entry(const Benchmark& benchmark, const Mode& mode, const History& history,
                 const std::string& run);
  std::string newest_run_of(const std::string& decision) const;
  Refresh against_baseline(const Entry& entry, const std::vector<BaselineKey>& existing) const;

  // Returns a refresh for each entry. With `only`, the other entries are not judged. The caller
  // holds the lock on the baselines.
  std::vector<Refresh> judge_all(const std::optional<BaselineKey>& only = std::nullopt) const;
  void guard_shared_golden_files(std::vector<Refresh>& refreshes) const;
  const ModeCaptures& captures_of(const Entry& entry) const;

  Project project_;
  Baselines baselines_;
  RefreshOptions options_;
  std::multimap<fs::path, ModeName> golden_users_;  // in all rules, by the file's real path
  std::vector<Benchmark> benchmarks_;
  std::map<std::string, StoredRun> runs_;
  std::map<std::string, std::string> load_errors_;  // by run, as when its outputs are gone
  std::vector<Entry> entries_;
  mutable std::map<std::string, std::string> newest_runs_;  // by decision
};

}  // namespace assay
