// The part of the history that follows each result across runs.
#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

// SQLite's temporary files go under $TMPDIR, or else /var/tmp.
#include "store/history.h"

namespace assay {
namespace {

template <NamedEnum Enum>
Enum stored_name(const std::string& name) {
  const auto value = from_name<Enum>(name);
  if (!value) fail("the history holds '{}', which this assay does not know; upgrade it", name);
  return *value;
}

// What timeline_of() and past_result_of() read.
constexpr const char* kSelectTimelineColumns =
    "SELECT benchmark, mode, reference, candidate, id, started, git_commit, hardware,"
    " candidate_version, verdict, status, speedup, low, high, change, reference_value,"
    " candidate_value, too_slow, signature, headline, quantity, threshold FROM ";

// The columns of that query, in its order.
enum TimelineColumn {
  kColumnBenchmark,
  kColumnMode,
  kColumnReference,
  kColumnCandidate,
  kColumnRun,
  kColumnStarted,
  kColumnCommit,
  kColumnHardware,
  kColumnCandidateVersion,
  kColumnVerdict,
  kColumnStatus,
  kColumnSpeedup,
  kColumnLow,
  kColumnHigh,
  kColumnChange,
  kColumnReferenceValue,
  kColumnCandidateValue,
  kColumnTooSlow,
  kColumnSignature,
  kColumnHeadline,
  kColumnQuantity,
  kColumnThreshold,
};

// The timeline that a row belongs to, with no runs yet.
Timeline timeline_of(const Statement& row) {
  return {row.text(kColumnBenchmark), row.text(kColumnMode), row.text(kColumnReference),
          row.is_null(kColumnCandidate) ? std::nullopt : std::optional(row.text(kColumnCandidate))};
}

bool follow_same_result(const Timeline& one, const Timeline& other) {
  return std::tie(one.benchmark, one.mode, one.reference, one.candidate) ==
         std::tie(other.benchmark, other.mode, other.reference, other.candidate);
}

PastResult past_result_of(const Statement& row) {
  PastResult past = {row.text(kColumnRun),
                     row.text(kColumnStarted),
                     row.text(kColumnCommit),
                     row.text(kColumnHardware),
                     row.text(kColumnCandidateVersion),
                     stored_name<Verdict>(row.text(kColumnVerdict)),
                     static_cast<int>(row.integer(kColumnStatus))};
  if (!row.is_null(kColumnSpeedup)) {
    past.estimate = {row.real(kColumnSpeedup),        row.real(kColumnLow),
                     row.real(kColumnHigh),           stored_name<Change>(row.text(kColumnChange)),
                     row.real(kColumnReferenceValue), row.real(kColumnCandidateValue)};
  }
  past.is_too_slow = row.integer(kColumnTooSlow) != 0;
  if (!row.is_null(kColumnSignature)) past.signature = row.text(kColumnSignature);
  if (past.estimate && !row.is_null(kColumnHeadline)) {
    past.headline = row.text(kColumnHeadline);
    past.estimate->quantity = stored_name<Quantity>(row.text(kColumnQuantity));
    past.threshold = row.real(kColumnThreshold);
  }
  return past;
}

// Sorts the rows, which come latest first, into timelines of `most_runs` runs. Many runs of one
// benchmark by day must not push last night's run out of its timeline. So if a run comes right
// before `up_to` in one timeline, it is kept in all.
std::vector<Timeline> timelines_in(Statement& rows, const std::optional<std::string>& up_to,
                                   size_t most_runs) {
  std::map<std::tuple<std::string, std::string, std::string, std::string>, Timeline> by_key;
  // The results of the run being read whose timelines are full. They wait until it is known whether
  // that run is kept for all.
  std::vector<std::pair<Timeline*, PastResult>> beyond;
  std::string kept_for_all;
  while (rows.step()) {
    Timeline& timeline = by_key[{rows.text(kColumnBenchmark), rows.text(kColumnMode),
                                 rows.text(kColumnReference), rows.text(kColumnCandidate)}];
    if (timeline.runs.empty()) timeline = timeline_of(rows);
    const std::string run = rows.text(kColumnRun);
    if (!beyond.empty() && beyond.back().second.run != run) beyond.clear();
    if (timeline.runs.size() == 1 && timeline.runs[0].run == up_to) {
      kept_for_all = run;
      for (auto& [full, past] : std::exchange(beyond, {})) full->runs.push_back(std::move(past));
    }
    if (timeline.runs.size() < most_runs || run == kept_for_all) {
      timeline.runs.push_back(past_result_of(rows));
    } else {
      beyond.emplace_back(&timeline, past_result_of(rows));
    }
  }
  std::vector<Timeline> all;
  for (auto& [key, timeline] : by_key) {
    std::ranges::reverse(timeline.runs);
    all.push_back(std::move(timeline));
  }
  return all;
}

}  // namespace

// Tables and a condition, to follow FROM: the results that belong in the project's timelines.
std::string History::timeline_results(const std::optional<ProjectIdentity>& project) const {
  const std::string runs = runs_where([&](const ProjectIdentity& other) {
    // A project that has no origin, and whose folder is gone, may have been a copy of this one.
    std::error_code ignored;
    return !project || is_same_project(*project, other, state_) ||
           (other.origin.empty() &&
            !std::filesystem::exists(path_of(other, state_) / "rules", ignored));
  });
  return "runs JOIN " + results_table() +
         " ON run = number"
         " WHERE NOT shard AND NOT rejudged AND verdict != 'error' AND " +
         runs;
}

std::vector<Timeline> History::timelines(const std::optional<ProjectIdentity>& project,
                                         const std::optional<std::string>& up_to,
                                         size_t most_runs) const {
  Statement rows =
      database_.query(kSelectTimelineColumns + timeline_results(project) +
                          " AND number <= ifnull((SELECT number FROM runs WHERE id = ?), number)"
                          " ORDER BY number DESC",
                      {or_sql_null(up_to)});
  return timelines_in(rows, up_to, most_runs);
}

std::set<ModeName> History::modes_with_timelines(
    const std::optional<ProjectIdentity>& project) const {
  Statement rows =
      database_.query("SELECT DISTINCT benchmark, mode FROM " + timeline_results(project));
  std::set<ModeName> modes;
  while (rows.step()) modes.insert({rows.text(0), rows.text(1)});
  return modes;
}

// The results are stored run by run. SQLite sorts a copy of them in temporary files, and reading
// that copy takes no lock. What a run's results share is joined afterwards, to keep it small.
void History::each_timeline(const std::optional<ProjectIdentity>& project,
                            const std::set<ModeName>& modes,
                            const std::function<void(const Timeline&)>& take) {
  database_.execute(R"(
    PRAGMA temp_store = FILE;
    BEGIN;
    DROP TABLE IF EXISTS temp.wanted;
    DROP TABLE IF EXISTS temp.known_runs;
    DROP TABLE IF EXISTS temp.sorted;
    CREATE TEMP TABLE wanted (name TEXT, mode_name TEXT, PRIMARY KEY (name, mode_name));
    CREATE TEMP TABLE known_runs (number INTEGER PRIMARY KEY, id, started, git_commit, hardware);
    INSERT INTO known_runs SELECT number, id, started, git_commit, hardware FROM runs)");
  Statement want = database_.query("INSERT INTO wanted VALUES (?, ?)");
  for (const ModeName& name : modes) want.bind({name.benchmark, name.mode}).step();
  database_
      .query("CREATE TEMP TABLE sorted AS SELECT reference, results.* FROM " +
             timeline_results(project) +
             " AND EXISTS (SELECT 1 FROM wanted WHERE name = benchmark AND mode_name = mode)"
             " ORDER BY benchmark COLLATE by_name, mode, reference, candidate, run")
      .step();
  database_.execute("COMMIT");

  Statement rows =
      database_.query(std::string(kSelectTimelineColumns) +
                      "sorted CROSS JOIN known_runs ON run = number ORDER BY sorted.rowid");
  for (bool has_row = rows.step(); has_row;) {
    Timeline timeline = timeline_of(rows);
    do {
      timeline.runs.push_back(past_result_of(rows));
      has_row = rows.step();
    } while (has_row && follow_same_result(timeline, timeline_of(rows)));
    take(timeline);
  }
}

}  // namespace assay
