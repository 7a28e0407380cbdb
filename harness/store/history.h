// This folder has all that assay keeps on disk: the history of runs (this file), each run's folder
// of builds and outputs (runs.h), and the baselines (baselines.h). store/formats has the JSON and
// YAML in which they are written. What one release wrote must open in every later one.
//
// The history is an SQLite file in the state folder. It holds each run's whole report, and a row
// for each result with its verdict and figures, so that they can be queried. A "real" run is one
// that ran programs, as opposed to a rejudged run, which judged another run's outputs again.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"
#include "rules/project.h"
#include "rules/selection.h"
#include "store/database.h"
#include "store/latest_results.h"

namespace assay {

// The project that a run was made in. Returns nothing for a run of 0.1.0, which does not record it.
// Such a run counts for any project.
std::optional<ProjectIdentity> project_of(const Report& report);

class History {
 public:
  // If the state folder does not exist yet, the history is empty and nothing is written. Throws an
  // Error if a later release wrote the file.
  explicit History(const std::filesystem::path& state);

  // Notes the results that a run is about to give, which count as failed until it is recorded.
  void begin(const Report& report, const std::vector<PlannedResult>& planned);

  // Records which benchmarks the unfinished runs have passed. Call it before their folders, which
  // hold the journals, are cleared away.
  void read_journals();

  // Stores a finished run, in place of any run of the same id, and forgets all but the last `keep`.
  void record(const Report& report, int keep);

  // Loads the run whose id is or starts with `id`, or else the latest. Throws an Error if there is
  // none.
  Report load(const std::optional<std::string>& id) const;

  // Loads a run without holding all its results in memory: they go to `take` one by one.
  Report load(const std::optional<std::string>& id, const std::function<void(Result)>& take) const;

  // Whether runs are stored, but no real run of this project.
  bool has_only_others_than(const ProjectIdentity& project) const;

  // The id of the latest run of this project.
  std::optional<std::string> latest_run(const ProjectIdentity& project) const;

  // The id of the project's latest run that was not rejudged.
  std::optional<std::string> latest_real_run(const ProjectIdentity& project) const;

  // For each mode, the latest run in which it was not merely skipped.
  std::map<ModeName, std::string> latest_runs(const ProjectIdentity& project) const;

  // What `run --failed` has to run again: for each mode and pair of sides, the latest real result
  // if its status is not 0 or its run never finished it. Returns nothing if the project has never
  // been run.
  std::optional<std::vector<LatestFailure>> latest_failures(const ProjectIdentity& project);

  // Finds the merged runs that use any of these shards' folders. Maps the id of each to all its
  // folders.
  std::map<std::string, std::set<std::string>> merges_of(
      const std::set<std::string>& folders) const;

  // Follows each result across runs, leaving out shards and rejudged runs. With `up_to`, later runs
  // are left out too. A timeline keeps its last `most_runs` runs. It also keeps an older run if
  // that run comes right before `up_to` in another timeline.
  std::vector<Timeline> timelines(const std::optional<ProjectIdentity>& project,
                                  const std::optional<std::string>& up_to, size_t most_runs) const;

  // The modes that have such a timeline.
  std::set<ModeName> modes_with_timelines(const std::optional<ProjectIdentity>& project) const;

  // The whole timelines of `modes`, sorted by name. Only one of them is in memory at a time, and
  // the history is not locked while `take` works, so a slow reader holds up no run.
  void each_timeline(const std::optional<ProjectIdentity>& project, const std::set<ModeName>& modes,
                     const std::function<void(const Timeline&)>& take);

  // The top folders under runs/ that the last `keep` runs use. Each shard number counts apart.
  std::set<std::string> folders_in_use(int keep) const;

 private:
  // Starts a write transaction, and brings the schema up to date.
  void begin_change();
  // These return pieces of SQL.
  std::string results_table() const;
  std::string runs_where(const std::function<bool(const ProjectIdentity&)>& is_wanted) const;
  std::string runs_of(const ProjectIdentity& project) const;
  std::string timeline_results(const std::optional<ProjectIdentity>& project) const;
  std::string ranked_results(const ProjectIdentity& project) const;

  std::filesystem::path state_;
  Database database_;
};

}  // namespace assay
