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
    // As if it were the only result, which makes the most suspects.
    const std::vector<SpeedStep> steps = speed_steps(runs, 1);
    return (!steps.empty() && steps.back().run + 1 == runs.size()) || shared_slowdown(runs, 1);
  };
}

}  // namespace assay
