#include "store/latest_results.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.h"
#include "os/files.h"
#include "os/git.h"

namespace assay {
namespace {

// The journal has a line for each benchmark all of whose results had status 0.
constexpr const char* kJournalFile = "passed";

// A mode's timing has a row of its own, with this after the mode's name. So a run with --no-timing
// does not clear a failure of the timing.
constexpr const char* kTimed = "\ntimed";

}  // namespace

std::string project_key(const ProjectIdentity& project) {
  return project.origin.empty() ? project.folder : project.folder + "\n" + project.origin;
}

ProjectIdentity parse_project_key(const std::string& key) {
  const std::vector<std::string_view> lines = split(key, '\n');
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

// The keys under which this project has rows. The runs of 0.1 have an empty key, and count for any
// project.
std::vector<std::string> LatestResults::keys_of(const ProjectIdentity& project) const {
  std::vector<std::string> found;
  Statement rows = database_.query("SELECT DISTINCT project FROM latest ORDER BY project DESC");
  while (rows.step()) {
    const std::string key = rows.text(0);
    if (key.empty() || is_same_project(project, parse_project_key(key), state_))
      found.push_back(key);
  }
  return found;
}

// The key under which to enter a run. A clone reuses the key of an earlier clone of the same
// origin, so that a new clone each night does not add new rows each night.
std::string LatestResults::key_for(const Report& report) const {
  for (const std::string& known : keys_of({report.project, report.origin})) {
    if (!report.origin.empty() && parse_project_key(known).origin == report.origin) return known;
  }
  return project_key({report.project, report.origin});
}

void LatestResults::begin(const Report& report, const std::vector<PlannedResult>& planned) const {
  const std::string project = key_for(report);
  // While a row is unfinished, `failed` is 2 if the result before it was a failure too.
  Statement replace = database_.query(R"(
    REPLACE INTO latest VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1 + EXISTS (
      SELECT 1 FROM latest WHERE project = ?1 AND benchmark = ?2 AND mode = ?3 AND reference = ?4
        AND candidate = ?5 AND failed > 1 - finished), 0))");
  for (const auto& [name, candidate] : planned)
    replace.bind({project, name.benchmark, name.mode, report.reference, candidate, report.run})
        .step();
}

void LatestResults::finish(const Report& report) const {
  const std::string project = key_for(report);
  Statement replace = database_.query("REPLACE INTO latest VALUES (?, ?, ?, ?, ?, ?, ?, 1)");
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::kSkipped) continue;
    replace
        .bind({project, result.benchmark, result.mode, report.reference,
               result.candidate.value_or(""), report.run, int64_t{result.status != kStatusOk}})
        .step();
    const bool failed_in_timing =
        result.status != kStatusOk &&
        (result.breaks_slowdown_gate() ||
         std::ranges::count(result.warnings, WarningKind::kTimedRun, &Warning::kind) > 0);
    if (!result.timing && !failed_in_timing) continue;
    replace
        .bind({project, result.benchmark, result.mode + kTimed, report.reference,
               result.candidate.value_or(""), report.run, int64_t{failed_in_timing}})
        .step();
  }
  // What is left was skipped after all, by its own status or because another mode failed. That is
  // no result, so an earlier failure still stands.
  database_
      .query(
          "UPDATE latest SET failed = 1, finished = 1 WHERE NOT finished AND failed = 2 AND run = "
          "?",
          {report.run})
      .step();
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
  return !keys_of(project).empty();
}

std::vector<LatestFailure> LatestResults::failures(const ProjectIdentity& project) const {
  struct Row {
    std::string run;
    bool has_failed = false;
  };
  const std::vector<std::string> keys = keys_of(project);
  std::map<std::tuple<ModeName, std::string, std::string>, Row> latest;
  std::map<ModeName, std::string> newest_run;
  std::map<std::string, std::string> newest_of_benchmark;
  Statement rows = database_.query(
      "SELECT project, benchmark, mode, reference, candidate, run, failed FROM latest ORDER BY "
      "rowid");
  while (rows.step()) {
    if (std::ranges::count(keys, rows.text(0)) == 0) continue;
    const ModeName name = {rows.text(1), rows.text(2)};
    latest[{name, rows.text(3), rows.text(4)}] = {rows.text(5), rows.integer(6) != 0};
    newest_run[name] = newest_of_benchmark[name.benchmark] = rows.text(5);
  }
  std::vector<LatestFailure> failures;
  for (const auto& [result, row] : latest) {
    const auto& [name, reference, candidate] = result;
    if (!row.has_failed) continue;
    failures.push_back({.name = {name.benchmark, name.mode.substr(0, name.mode.find(kTimed))},
                        .reference = reference,
                        .candidate = candidate,
                        .is_newest = newest_run[name] == row.run,
                        .is_newest_of_benchmark = newest_of_benchmark[name.benchmark] == row.run,
                        .is_of_timing = name.mode.ends_with(kTimed)});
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
    // A benchmark that is missing from the journal is merely run again.
  }
}

}  // namespace assay
