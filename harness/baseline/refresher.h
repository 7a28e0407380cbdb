// `baseline review` and `baseline accept`. Both work from stored runs, and never run anything.
//
// This folder has the `assay baseline` commands. Start here: baseline/weighing decides whether a
// run's outputs may be saved, and store/baseline_writer saves them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "baseline/refresh.h"
#include "baseline/weighing.h"
#include "rules/rules.h"
#include "store/baselines.h"
#include "store/stored_run.h"

namespace assay {

struct Reason {
  std::string why;
  std::string rejected;
};

// With an id, the time and the user.
Decision start_decision(const Project& project, Action action, const Reason& reason);

class Refresher {
 public:
  // Without `run`, each mode's is the latest that included it.
  Refresher(const Project& project, const std::vector<std::string>& benchmarks,
            const std::optional<std::string>& run, const RefreshOptions& options);

  // Every compared mode, against its baseline as it is now. Writes nothing.
  std::vector<Refresh> review() const;

  struct Outcome {
    std::vector<Refresh> refreshes;
    std::optional<std::string> decision_file;  // unless there was nothing to change
  };

  // Saves what would change, or of that only the baseline `only`, as one decision.
  Outcome accept(const Reason& reason, const std::optional<BaselineKey>& only = std::nullopt) const;

  // The whole diff of a drifted baseline, or the start of a new one's outputs.
  std::string details(const Refresh& refresh) const;

 private:
  struct Entry {
    const Mode* mode;
    const StoredRun* run;  // null if its outputs are gone
    Refresh refresh;       // as far as the run alone tells
  };

  void add_entry(const Benchmark& benchmark, const Mode& mode, const History& history,
                 const std::string& run);
  std::string newest_run_of(const std::string& decision) const;
  Refresh against_baseline(const Entry& entry, const std::vector<BaselineKey>& existing) const;

  // One for each entry, of which `only` leaves the others unchanged. The caller holds the lock.
  std::vector<Refresh> weigh_all(const std::optional<BaselineKey>& only = std::nullopt) const;
  void guard_shared_golden_files(std::vector<Refresh>& refreshes) const;
  const ModeCaptures& captures_of(const Entry& entry) const;

  Project project_;
  Baselines baselines_;
  RefreshOptions options_;
  std::multimap<fs::path, ModeName> golden_users_;  // in all rules, by the file's real path
  std::vector<Benchmark> benchmarks_;
  std::map<std::string, StoredRun> runs_;
  std::map<std::string, std::string> gone_;  // for each run whose outputs are, the message
  std::vector<Entry> entries_;
  mutable std::map<std::string, std::string> newest_runs_;  // by decision
};

}  // namespace assay
