#include "run/surprise.h"

#include <map>
#include <memory>

#include "model/speed_change.h"
#include "store/history.h"

namespace assay {

IsSurprising surprise_by_history(const Project& project, const Report& report) {
  using Key = std::tuple<std::string, std::string, std::optional<std::string>>;
  using Pasts = std::map<Key, std::vector<PastResult>>;
  return [&project, &report, pasts = std::make_shared<std::optional<Pasts>>()](
             const ResultName& name, const Timing& timing) {
    if (!*pasts) {
      pasts->emplace();
      for (Timeline& timeline :
           History(project.state).timelines(project_of(report), std::nullopt, kRunsInTrend)) {
        if (timeline.reference == report.reference)
          (**pasts)[{timeline.benchmark, timeline.mode, timeline.candidate}] =
              std::move(timeline.runs);
      }
    }
    std::vector<PastResult> runs = (**pasts)[{name.benchmark, name.mode, name.candidate}];
    runs.push_back(timed_now(timing, report.hardware));
    // The test is made as for a report with one result, which is the least strict. So whatever the
    // report could list is timed again.
    return shift_in_last_run(runs, 1) || shared_slowdown(runs, 1);
  };
}

}  // namespace assay
