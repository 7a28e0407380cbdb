#include "store/latest_results.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.h"
#include "os/files.h"
#include "os/git.h"

namespace assay {
namespace {

// Has a line for each benchmark all of whose results had status 0.
constexpr const char* kJournalFile = "passed";

// After a mode's name, for a row of its own that only a run which times the mode replaces.
constexpr const char* kTimed = "\ntimed";

}  // namespace

std::string stored_spelling(const ProjectIdentity& project) {
  return project.origin.empty() ? project.folder : project.folder + "\n" + project.origin;
}

ProjectIdentity stored_identity(const std::string& spelling) {
  const std::vector<std::string_view> lines = split(spelling, '\n');
  return {std::string(lines.front()), lines.size() > 1 ? without_query(lines.back()) : ""};
}

// A row that is replaced gets a new rowid, so the rows are in the order in which they were entered.
void LatestResults::create(Database& database) {
  database.execute(R"(
    CREATE TABLE latest (
      project TEXT NOT NULL, benchmark TEXT NOT NULL, mode TEXT NOT NULL, reference TEXT NOT NULL,
      candidate TEXT NOT NULL, run TEXT NOT NULL, failed INTEGER NOT NULL, finished INTEGER NOT NULL,
      UNIQUE (project, benchmark, mode, reference, candidate));
    CREATE INDEX unfinished ON latest (run, benchmark) WHERE NOT finished;
    REPLACE INTO latest SELECT project, benchmark, mode, reference, ifnull(candidate, ''), id,
      status != 0, 1 FROM runs JOIN results ON run = number
      WHERE NOT rejudged AND verdict != 'skipped' ORDER BY number)");
}

// The runs of 0.1 have none, and count for any project.
std::vector<std::string> LatestResults::spellings_of(const ProjectIdentity& project) const {
  std::vector<std::string> found;
  Statement rows = database_.query("SELECT DISTINCT project FROM latest ORDER BY project DESC");
  while (rows.step()) {
    const std::string spelling = rows.text(0);
    if (spelling.empty() || is_same_project(project, stored_identity(spelling), state_))
      found.push_back(spelling);
  }
  return found;
}

// A new clone each night must not add new rows each night.
std::string LatestResults::spelling_for(const Report& report) const {
  for (const std::string& known : spellings_of({report.project, report.origin})) {
    if (!report.origin.empty() && stored_identity(known).origin == report.origin) return known;
  }
  return stored_spelling({report.project, report.origin});
}

void LatestResults::begin(const Report& report, const std::vector<PlannedResult>& planned) const {
  const std::string project = spelling_for(report);
  Statement replace = database_.query("REPLACE INTO latest VALUES (?, ?, ?, ?, ?, ?, 1, 0)");
  for (const auto& [name, candidate] : planned)
    replace.bind({project, name.benchmark, name.mode, report.reference, candidate, report.run})
        .step();
}

void LatestResults::finish(const Report& report) const {
  const std::string project = spelling_for(report);
  Statement replace = database_.query("REPLACE INTO latest VALUES (?, ?, ?, ?, ?, ?, ?, 1)");
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::kSkipped) continue;
    replace
        .bind({project, result.benchmark, result.mode, report.reference,
               result.candidate.value_or(""), report.run, int64_t{result.status != kStatusOk}})
        .step();
    const bool failed_in_timing =
        result.status != kStatusOk &&
        (result.is_too_slow ||
         std::ranges::count(result.warnings, WarningKind::kTimedRun, &Warning::kind) > 0);
    if (!result.timing && !failed_in_timing) continue;
    replace
        .bind({project, result.benchmark, result.mode + kTimed, report.reference,
               result.candidate.value_or(""), report.run, int64_t{failed_in_timing}})
        .step();
  }
  // What is left was skipped after all, because another mode of its benchmark failed.
  database_.query("DELETE FROM latest WHERE NOT finished AND run = ?", {report.run}).step();
}

void LatestResults::read_journals() const {
  std::vector<std::string> runs;
  Statement rows = database_.query("SELECT DISTINCT run FROM latest WHERE NOT finished");
  while (rows.step()) runs.push_back(rows.text(0));
  Statement pass = database_.query(
      "UPDATE latest SET failed = 0, finished = 1 WHERE NOT finished AND run = ? AND benchmark = "
      "?");
  for (const std::string& run : runs) {
    const fs::path journal = state_ / "runs" / run / kJournalFile;
    if (!is_present(journal)) continue;
    const std::string text = read_file(journal, UINT32_MAX);
    std::vector<std::string_view> lines = split(text, '\n');
    lines.pop_back();  // empty, or cut short
    for (const std::string_view benchmark : lines) pass.bind({run, std::string(benchmark)}).step();
  }
}

bool LatestResults::has_any(const ProjectIdentity& project) const {
  return !spellings_of(project).empty();
}

std::vector<LatestFailure> LatestResults::failures(const ProjectIdentity& project) const {
  struct Row {
    std::string run;
    bool has_failed = false;
  };
  const std::vector<std::string> spellings = spellings_of(project);
  std::map<std::tuple<ModeName, std::string, std::string>, Row> latest;
  std::map<ModeName, std::string> newest_run;
  std::map<std::string, std::string> newest_of_benchmark;
  Statement rows = database_.query(
      "SELECT project, benchmark, mode, reference, candidate, run, failed FROM latest ORDER BY "
      "rowid");
  while (rows.step()) {
    if (std::ranges::count(spellings, rows.text(0)) == 0) continue;
    const ModeName name = {rows.text(1), rows.text(2)};
    latest[{name, rows.text(3), rows.text(4)}] = {rows.text(5), rows.integer(6) != 0};
    newest_run[name] = newest_of_benchmark[name.benchmark] = rows.text(5);
  }
  std::vector<LatestFailure> failures;
  for (const auto& [key, row] : latest) {
    const auto& [name, reference, candidate] = key;
    if (!row.has_failed) continue;
    failures.push_back({{name.benchmark, name.mode.substr(0, name.mode.find(kTimed))},
                        reference,
                        candidate,
                        newest_run[name] == row.run,
                        newest_of_benchmark[name.benchmark] == row.run,
                        name.mode.ends_with(kTimed)});
  }
  return failures;
}

RunJournal::RunJournal(const fs::path& run_folder) : file_(run_folder / kJournalFile) {}

void RunJournal::note(const std::vector<Result>& results) {
  std::map<std::string, bool> has_passed;
  for (const Result& result : results)
    has_passed.try_emplace(result.benchmark, true).first->second &= result.status == kStatusOk;
  const std::lock_guard lock(mutex_);
  try {
    for (const auto& [benchmark, passed] : has_passed) {
      if (passed) file_.write(benchmark + "\n");
    }
  } catch (const Error&) {
    // It would only be run again.
  }
}

}  // namespace assay
