// The part of the history that follows each result across runs.
#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "store/history.h"

namespace assay {
namespace {

template <NamedEnum Enum>
Enum stored_name(const std::string& name) {
  const auto value = from_name<Enum>(name);
  if (!value) fail("the history holds '{}', which this assay does not know; upgrade it", name);
  return *value;
}

PastResult past_result_of(const Statement& row) {
  PastResult past = {row.text(4),
                     row.text(5),
                     row.text(6),
                     row.text(7),
                     row.text(8),
                     stored_name<Verdict>(row.text(9)),
                     static_cast<int>(row.integer(10))};
  if (!row.is_null(11)) {
    past.estimate = {row.real(11), row.real(12), row.real(13), stored_name<Change>(row.text(14)),
                     row.real(15), row.real(16)};
  }
  return past;
}

// The rows come latest first. Many runs of one benchmark must not push last night's out of its
// timeline, so a run that some result of `up_to` follows on is kept for all.
std::vector<Timeline> timelines_in(Statement& rows, const std::optional<std::string>& up_to,
                                   size_t most_runs) {
  std::map<std::tuple<std::string, std::string, std::string, std::string>, Timeline> by_key;
  std::vector<std::pair<Timeline*, PastResult>> beyond;  // of one run
  std::string kept_for_all;
  while (rows.step()) {
    Timeline& timeline = by_key[{rows.text(0), rows.text(1), rows.text(2), rows.text(3)}];
    if (timeline.runs.empty()) {
      timeline = {rows.text(0), rows.text(1), rows.text(2),
                  rows.is_null(3) ? std::nullopt : std::optional(rows.text(3))};
    }
    const std::string run = rows.text(4);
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

std::vector<Timeline> History::timelines(const std::optional<ProjectIdentity>& project,
                                         const std::optional<std::string>& up_to,
                                         size_t most_runs) const {
  const std::string runs = runs_where([&](const ProjectIdentity& other) {
    // A copy that is gone, and was no clone, may have been of any project.
    std::error_code ignored;
    return !project || is_same_project(*project, other, state_) ||
           (other.origin.empty() &&
            !std::filesystem::exists(path_of(other, state_) / "rules", ignored));
  });
  Statement rows = database_.query(
      "SELECT benchmark, mode, reference, candidate, id, started, git_commit, hardware,"
      " candidate_version, verdict, status, speedup, low, high, change, reference_value,"
      " candidate_value FROM runs JOIN results ON run = number"
      " WHERE NOT shard AND NOT rejudged AND verdict != 'error' AND " +
          runs +
          " AND number <= ifnull((SELECT number FROM runs WHERE id = ?), number) ORDER BY number "
          "DESC",
      {or_sql_null(up_to)});
  return timelines_in(rows, up_to, most_runs);
}

}  // namespace assay
