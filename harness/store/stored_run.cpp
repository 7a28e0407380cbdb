#include "store/stored_run.h"

#include <algorithm>

#include "store/runs.h"

namespace assay {

const ModeCaptures* StoredRun::find(const std::string& benchmark, const std::string& mode) const {
  const auto found = std::ranges::find_if(captures, [&](const ModeCaptures& entry) {
    return entry.benchmark == benchmark && entry.mode == mode;
  });
  return found == captures.end() ? nullptr : &*found;
}

StoredRun load_stored_run(const Project& project, const History& history,
                          const std::optional<std::string>& id) {
  Report report = history.load(id);
  auto captures = load_captures(project.state, report);
  if (!captures) {
    fail(
        "the outputs of run {} are no longer kept, so it cannot be accepted or judged again; run "
        "again, and raise keep_runs in rules/suite.yaml to keep more",
        report.run);
  }
  return {std::move(report), std::move(*captures)};
}

}  // namespace assay
