// Every run's report, and its verdicts and figures in a form that can be queried.
//
// This folder has all that assay keeps on disk, and store/formats its JSON. Start here for runs,
// and with store/baselines.h for baselines. What a release wrote must open in every later one.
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

// Nothing if it is not known, as in the runs of 0.1.0. Such a run counts for any project.
std::optional<ProjectIdentity> project_of(const Report& report);

class History {
 public:
  // With no state folder yet, it is empty and writes nothing. Refuses a newer schema.
  explicit History(const std::filesystem::path& state);

  // Notes the results that a run is about to give, which count as failed until it is recorded.
  void begin(const Report& report, const std::vector<PlannedResult>& planned);

  // Takes in what unfinished runs have passed, before their folders are cleared away.
  void read_journals();

  // Replaces a run of the same id, and forgets all but the last `keep`.
  void record(const Report& report, int keep);

  // The latest, or the run whose id is or starts with `id`. Throws an Error if there is none.
  Report load(const std::optional<std::string>& id) const;

  // The same without its results, which go to `take` one by one.
  Report load(const std::optional<std::string>& id, const std::function<void(Result)>& take) const;

  // Whether there are runs, but no real one of this project.
  bool has_only_others_than(const ProjectIdentity& project) const;

  // These look only at the runs of one project.

  std::optional<std::string> latest_run(const ProjectIdentity& project) const;

  // The latest that ran something, rather than judged another run's outputs again.
  std::optional<std::string> latest_real_run(const ProjectIdentity& project) const;

  // For each mode, the latest run in which it was not merely skipped.
  std::map<ModeName, std::string> latest_runs(const ProjectIdentity& project) const;

  // The results with a status other than 0 that are the latest real ones of their mode and sides,
  // and those that a run has not finished. Nothing if the project has never been run.
  std::optional<std::vector<LatestFailure>> latest_failures(const ProjectIdentity& project);

  // The merged runs that have any of these shards' folders, each with all its folders.
  std::map<std::string, std::set<std::string>> merges_of(
      const std::set<std::string>& folders) const;

  // Over whole runs: not shards, and not rejudged ones. With `up_to`, only as that run saw them.
  // Each has its last `most_runs`, and any run that is the one before `up_to` for another result.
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
  void begin_change();
  std::string results_table() const;
  std::string runs_where(const std::function<bool(const ProjectIdentity&)>& is_wanted) const;
  std::string runs_of(const ProjectIdentity& project) const;
  std::string timeline_results(const std::optional<ProjectIdentity>& project) const;
  std::string ranked_results(const ProjectIdentity& project) const;

  std::filesystem::path state_;
  Database database_;
};

}  // namespace assay
