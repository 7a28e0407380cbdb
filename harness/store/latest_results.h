// The latest real result of each mode and pair of sides, which is what --failed goes by. It
// outlives the runs that the history forgets.
//
// A run enters all that it is about to do as failed, and its true results when it ends. In between
// it notes what has passed in a journal, so that a run which is killed need not be done all again.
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

struct LatestFailure {
  ModeName name;
  std::string reference;
  std::string candidate;   // empty in a run without any
  bool is_newest = false;  // the mode has not run since, with any sides
  bool is_newest_of_benchmark = false;
  bool is_of_timing = false;
};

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

  // Takes in what the journals of unfinished runs say.
  void read_journals() const;

  bool has_any(const ProjectIdentity& project) const;
  std::vector<LatestFailure> failures(const ProjectIdentity& project) const;

 private:
  std::string spelling_for(const Report& report) const;
  std::vector<std::string> spellings_of(const ProjectIdentity& project) const;

  const Database& database_;
  std::filesystem::path state_;
};

// May be used from several threads.
class RunJournal {
 public:
  explicit RunJournal(const std::filesystem::path& run_folder);
  // The results of whole benchmarks.
  void note(const std::vector<Result>& results);

 private:
  std::mutex mutex_;
  FileWriter file_;
};

// How a project is written in the history: its folder and, on a second line, any origin.
std::string stored_spelling(const ProjectIdentity& project);
ProjectIdentity stored_identity(const std::string& spelling);

}  // namespace assay
