// The latest real result of each mode and pair of sides, from which `run --failed` chooses what to
// run. A result stays here after the history has forgotten its run.
//
// When a run starts, all its planned results are entered as failed. When it ends, its true results
// replace them. In between it writes the benchmarks that have passed to a journal, so that they
// need not be run again if the run is killed.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "model/report.h"
#include "os/file.h"
#include "rules/project.h"
#include "rules/selection.h"
#include "store/database.h"

namespace assay {

// A mode that failed, or was never finished, when it last ran with these sides.
struct LatestFailure {
  ModeName name;
  std::string reference;
  std::string candidate;   // empty in a run without any
  bool is_newest = false;  // the mode has not run since, with any sides
  // No mode of the benchmark has run since.
  bool is_newest_of_benchmark = false;
  // It failed when it was timed, so only a run that times the mode can clear it.
  bool is_of_timing = false;
};

// A result that a run is about to give.
struct PlannedResult {
  ModeName name;
  std::string candidate;
};

// A table of the history. The caller holds a transaction for each change.
class LatestResults {
 public:
  LatestResults(const Database& database, std::filesystem::path state)
      : database_(database), state_(std::move(state)) {}

  // Makes the table from the results that the history has.
  static void create(Database& database);

  // `report` has no results yet, and `planned` are those that it is to have.
  void begin(const Report& report, const std::vector<PlannedResult>& planned) const;
  void finish(const Report& report) const;

  // Marks as passed the benchmarks that the journals of unfinished runs list.
  void read_journals() const;

  bool has_any(const ProjectIdentity& project) const;
  std::vector<LatestFailure> failures(const ProjectIdentity& project) const;

 private:
  std::string key_for(const Report& report) const;
  std::vector<std::string> keys_of(const ProjectIdentity& project) const;

  const Database& database_;
  std::filesystem::path state_;
};

// A file in the run's folder that lists the benchmarks which have passed so far. It may be used
// from several threads.
class RunJournal {
 public:
  explicit RunJournal(const std::filesystem::path& run_folder);
  // `results` must hold all the results of each benchmark that is among them.
  void note(const std::vector<Result>& results);

 private:
  std::mutex mutex_;
  FileWriter file_;
};

// The text by which the history knows a project: its folder and, on a second line, any origin.
std::string project_key(const ProjectIdentity& project);
ProjectIdentity parse_project_key(const std::string& key);

}  // namespace assay
