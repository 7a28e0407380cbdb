#include "report/past.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace assay {

Past past_in(const Timeline& timeline, const Report& report) {
  if (timeline.reference != report.reference) return {};
  return {timeline.runs.begin(), std::ranges::find(timeline.runs, report.run, &PastResult::run)};
}

std::vector<Past> pasts_of(const Report& report, const std::vector<Timeline>& timelines) {
  using Key = std::tuple<std::string, std::string, std::optional<std::string>>;
  std::map<Key, Past> known;
  for (const Timeline& timeline : timelines) {
    if (timeline.reference == report.reference)
      known[{timeline.benchmark, timeline.mode, timeline.candidate}] = past_in(timeline, report);
  }
  std::vector<Past> pasts;
  pasts.reserve(report.results.size());
  for (const Result& result : report.results) {
    pasts.push_back(known[{result.benchmark, result.mode, result.candidate}]);
  }
  return pasts;
}

const PastResult* run_to_compare_with(const Report& report, const std::vector<Past>& pasts) {
  struct Overlap {
    const PastResult* run = nullptr;
    size_t results = 0;
    ptrdiff_t lateness = 0;  // orders runs that started in the same second
  };
  std::map<std::string_view, Overlap> overlaps;
  for (size_t i = 0; i < pasts.size(); ++i) {
    for (const PastResult& run : pasts[i]) {
      Overlap& overlap = overlaps[run.run];
      overlap.run = &run;
      // The history holds no errors, so a lasting one would tie the report to an ever older run.
      overlap.results += report.results[i].verdict != Verdict::kError;
      overlap.lateness += &run - &pasts[i].back();
    }
  }
  if (overlaps.empty()) return nullptr;
  return std::ranges::max_element(overlaps, {},
                                  [](const auto& entry) {
                                    const Overlap& overlap = entry.second;
                                    return std::tie(overlap.results, overlap.run->started,
                                                    overlap.lateness);
                                  })
      ->second.run;
}

Past past_up_to(Past past, const PastResult& last) {
  const auto own = std::ranges::find(past, last.run, &PastResult::run);
  if (own != past.end()) return {past.begin(), own + 1};
  return {past.begin(), std::ranges::find_if(past, [&](const PastResult& run) {
            return run.started >= last.started;
          })};
}

}  // namespace assay
