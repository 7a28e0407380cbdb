#include "store/history.h"

#include <algorithm>

#include "base/text.h"
#include "model/signature.h"
#include "os/zstd.h"
#include "store/formats/report_json.h"

namespace assay {
namespace {

constexpr int kSchemaVersion = 3;

constexpr const char* kSchema = R"(
  CREATE TABLE IF NOT EXISTS runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, started TEXT NOT NULL,
    git_commit TEXT NOT NULL, hardware TEXT NOT NULL, reference TEXT NOT NULL,
    reference_version TEXT NOT NULL, shard INTEGER NOT NULL, rejudged INTEGER NOT NULL,
    folders TEXT NOT NULL, report BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS results (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, benchmark TEXT NOT NULL,
    mode TEXT NOT NULL, candidate TEXT, candidate_version TEXT NOT NULL, verdict TEXT NOT NULL,
    status INTEGER NOT NULL, max_abs REAL, max_rel REAL, speedup REAL, low REAL, high REAL,
    change TEXT, reference_value REAL, candidate_value REAL);
  CREATE INDEX IF NOT EXISTS results_of_run ON results (run);
  PRAGMA user_version = 1;)";

// The schema is upgraded only when the history is written to, so that a read-only history still
// opens.
constexpr const char* kFromSchema1 =
    "ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT ''; PRAGMA user_version = 2";

// Schema 2 has no column for a result that was too slow. A pass with status 1 can have no other
// cause.
constexpr const char* kWasTooSlow = "(verdict = 'pass' AND status = 1)";
constexpr const char* kFromSchema2 = R"(
  ALTER TABLE results ADD COLUMN too_slow INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE results ADD COLUMN signature TEXT;
  ALTER TABLE results ADD COLUMN headline TEXT;
  ALTER TABLE results ADD COLUMN quantity TEXT;
  ALTER TABLE results ADD COLUMN threshold REAL;
  UPDATE results SET too_slow = 1 WHERE {};
  PRAGMA user_version = 3)";

std::string version_in(const Report& report, const std::string& variant) {
  const auto found = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
  return found == report.toolchains.end() ? "" : found->version;
}

// A row of `results`, in the order of its columns.
std::vector<SqlValue> row_of(const Result& result, const Report& report, int64_t run) {
  std::vector<SqlValue> row = {run,
                               result.benchmark,
                               result.mode,
                               or_sql_null(result.candidate),
                               version_in(report, result.candidate.value_or("")),
                               std::string(name_of(result.verdict)),
                               int64_t{result.status}};
  const Comparison* shown = result.evidence();
  row.push_back(shown ? shown->numbers.max_abs : SqlValue());
  row.push_back(shown ? shown->numbers.max_rel : SqlValue());
  const auto& timing = result.timing;
  const Estimate estimate = timing ? timing->headline().estimate : Estimate();
  const auto if_timed = [&](const SqlValue& value) { return timing ? value : SqlValue(); };
  row.insert(row.end(), {if_timed(estimate.speedup), if_timed(estimate.low),
                         if_timed(estimate.high), if_timed(std::string(name_of(estimate.change))),
                         if_timed(estimate.reference), if_timed(estimate.candidate)});
  row.emplace_back(int64_t{result.is_too_slow});
  row.push_back(or_sql_null(signature_of(result)));
  row.push_back(timing ? SqlValue(timing->headline_name()) : SqlValue());
  row.push_back(if_timed(std::string(name_of(estimate.quantity))));
  row.push_back(timing ? SqlValue(timing->threshold) : SqlValue());
  return row;
}

int64_t schema_version_of(const Database& database) {
  Statement version = database.query("PRAGMA user_version");
  version.step();
  return version.integer(0);
}

}  // namespace

std::optional<ProjectIdentity> project_of(const Report& report) {
  if (report.project.empty() && report.origin.empty()) return std::nullopt;
  return ProjectIdentity{report.project, report.origin};
}

History::History(const std::filesystem::path& state)
    : state_(state),
      database_(std::filesystem::is_directory(state) ? state / "history.sqlite" : ":memory:") {
  const int64_t version = schema_version_of(database_);
  if (version > kSchemaVersion) {
    fail(
        "the history in {} has schema {}, and this assay reads up to {}; upgrade assay, or use "
        "--state",
        state.string(), version, kSchemaVersion);
  }
  database_.execute("PRAGMA foreign_keys = ON");
  if (version > 0) return;
  database_.execute("BEGIN IMMEDIATE");
  if (schema_version_of(database_) == 0) database_.execute(kSchema);
  database_.execute("COMMIT");
}

void History::begin_change() {
  database_.execute("BEGIN IMMEDIATE");
  if (schema_version_of(database_) == 1) database_.execute(kFromSchema1);
  if (schema_version_of(database_) != 2) return;
  database_.execute(fmt::format(kFromSchema2, kWasTooSlow).c_str());
  LatestResults::create(database_);
}

void History::begin(const Report& report, const std::vector<PlannedResult>& planned) {
  begin_change();
  LatestResults(database_, state_).begin(report, planned);
  database_.execute("COMMIT");
}

void History::read_journals() {
  if (schema_version_of(database_) < 3 ||
      !database_.query("SELECT 1 FROM latest WHERE NOT finished").step())
    return;
  begin_change();
  LatestResults(database_, state_).read_journals();
  database_.execute("COMMIT");
}

void History::record(const Report& report, int keep) {
  const Blob packed = {
      read_all(*compressed(std::make_unique<StringSource>(stored_report(report))))};
  begin_change();
  // A run that is recorded again keeps its number, so that merging old shards once more does not
  // make them the latest run.
  Statement replaced = database_.query("SELECT number FROM runs WHERE id = ?", {report.run});
  SqlValue place;
  while (replaced.step()) place = replaced.integer(0);
  database_.query("DELETE FROM runs WHERE id = ?", {report.run}).step();
  database_
      .query("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             {place, report.run, report.started, report.commit, report.hardware, report.reference,
              version_in(report, report.reference), int64_t{report.shard ? report.shard->index : 0},
              int64_t{!report.rejudged.empty()}, join(report.folders, "\n"), packed,
              project_key({report.project, report.origin})})
      .step();
  Statement inserted = database_.query("SELECT last_insert_rowid()");
  inserted.step();
  const int64_t number = inserted.integer(0);
  inserted.step();
  Statement insert = database_.query(
      "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Result& result : report.results) insert.bind(row_of(result, report, number)).step();
  if (report.rejudged.empty() && std::holds_alternative<std::monostate>(place))
    LatestResults(database_, state_).finish(report);
  // Shards and rejudged runs do not push whole ones out.
  database_
      .query(
          "DELETE FROM runs WHERE number IN (SELECT number FROM runs WHERE (shard OR rejudged) = ?"
          " ORDER BY number DESC LIMIT -1 OFFSET ?)",
          {int64_t{report.shard || !report.rejudged.empty()}, int64_t{keep}})
      .step();
  database_.execute("COMMIT");
}

Report History::load(const std::optional<std::string>& id) const {
  std::vector<Result> results;
  Report report = load(id, [&](Result result) { results.push_back(std::move(result)); });
  report.results = std::move(results);
  return report;
}

Report History::load(const std::optional<std::string>& id,
                     const std::function<void(Result)>& take) const {
  Statement runs = database_.query(
      "SELECT id, report FROM runs WHERE substr(id, 1, length(?1)) = ?1 ORDER BY id = ?1 DESC, "
      "number DESC LIMIT 2",
      {id.value_or("")});
  if (!runs.step()) {
    if (id) fail("no run '{}' is stored; 'assay history' shows those that are", *id);
    fail("no run is stored yet; start with: assay run");
  }
  const std::string found = runs.text(0);
  const std::string name = "the stored run " + found;
  auto packed = std::make_unique<StringSource>(runs.text(1));
  if (id && found != *id && runs.step())
    fail("'{}' could be {} or {}; give more of the id", *id, found, runs.text(0));
  return parse_stored_report(read_all(*decompressed(std::move(packed), name)), name, take);
}

// The table `results`, or for an older schema a subquery that adds the missing columns.
std::string History::results_table() const {
  if (schema_version_of(database_) >= 3) return "results";
  return fmt::format(
      "(SELECT *, {} AS too_slow, NULL AS signature, NULL AS headline, NULL AS quantity, NULL AS "
      "threshold FROM results) AS results",
      kWasTooSlow);
}

// An SQL condition that picks the runs of the wanted projects, and those of no known project.
std::string History::runs_where(
    const std::function<bool(const ProjectIdentity&)>& is_wanted) const {
  if (schema_version_of(database_) == 1) return "1";
  std::vector<std::string> others;
  Statement rows = database_.query(
      "SELECT project, group_concat(number) FROM runs WHERE project != '' GROUP BY project");
  while (rows.step()) {
    if (!is_wanted(parse_project_key(rows.text(0)))) others.push_back(rows.text(1));
  }
  return fmt::format("number NOT IN ({})", join(others, ","));
}

std::string History::runs_of(const ProjectIdentity& project) const {
  return runs_where(
      [&](const ProjectIdentity& other) { return is_same_project(project, other, state_); });
}

std::optional<std::string> History::latest_real_run(const ProjectIdentity& project) const {
  Statement rows = database_.query("SELECT id FROM runs WHERE NOT rejudged AND " +
                                   runs_of(project) + " ORDER BY number DESC LIMIT 1");
  return rows.step() ? std::optional(rows.text(0)) : std::nullopt;
}

std::optional<std::string> History::latest_run(const ProjectIdentity& project) const {
  Statement rows = database_.query("SELECT id FROM runs WHERE " + runs_of(project) +
                                   " ORDER BY number DESC LIMIT 1");
  return rows.step() ? std::optional(rows.text(0)) : std::nullopt;
}

bool History::has_only_others_than(const ProjectIdentity& project) const {
  return database_.query("SELECT 1 FROM runs").step() && !latest_real_run(project);
}

// Tables and a condition, to follow FROM: the project's results, with a `rank` that is higher for
// later runs. A rejudged run is as old as its outputs, so it ranks right after the run that made
// them.
std::string History::ranked_results(const ProjectIdentity& project) const {
  return "(SELECT number, id, reference, min(number) OVER (PARTITION BY CASE folders WHEN '' THEN "
         "id ELSE folders END) * 1000000000 + number AS rank"
         " FROM runs WHERE " +
         runs_of(project) + ") JOIN results ON run = number WHERE verdict != 'skipped'";
}

std::map<ModeName, std::string> History::latest_runs(const ProjectIdentity& project) const {
  // With max(), SQLite takes the other columns from the row that has the maximum.
  Statement rows = database_.query("SELECT benchmark, mode, id, max(rank) FROM " +
                                   ranked_results(project) + " GROUP BY benchmark, mode");
  std::map<ModeName, std::string> latest;
  while (rows.step()) latest[{rows.text(0), rows.text(1)}] = rows.text(2);
  return latest;
}

std::optional<std::vector<LatestFailure>> History::latest_failures(const ProjectIdentity& project) {
  begin_change();
  const LatestResults latest(database_, state_);
  latest.read_journals();
  database_.execute("COMMIT");
  if (!latest.has_any(project) && !latest_real_run(project)) return std::nullopt;
  return latest.failures(project);
}

std::map<std::string, std::set<std::string>> History::merges_of(
    const std::set<std::string>& folders) const {
  std::map<std::string, std::set<std::string>> merges;
  Statement rows = database_.query("SELECT id, folders FROM runs WHERE NOT shard AND NOT rejudged");
  while (rows.step()) {
    const std::string list = rows.text(1);
    const std::vector<std::string_view> own = split_lines(list);
    if (std::ranges::any_of(
            own, [&](std::string_view one) { return folders.contains(std::string(one)); }))
      merges[rows.text(0)] = std::set<std::string>(own.begin(), own.end());
  }
  return merges;
}

std::set<std::string> History::folders_in_use(int keep) const {
  Statement rows = database_.query(
      "SELECT folders FROM (SELECT folders, row_number() OVER (PARTITION BY shard, rejudged ORDER "
      "BY number DESC) AS age"
      " FROM runs) WHERE age <= ?",
      {int64_t{keep}});
  std::set<std::string> folders;
  while (rows.step()) {
    const std::string list = rows.text(0);
    for (const std::string_view folder : split_lines(list))
      folders.emplace(folder.substr(0, folder.find('/')));
  }
  return folders;
}

}  // namespace assay
