#include "base/json_writing.h"
#include "model/trend.h"
#include "store/formats/report_json.h"
#include "store/formats/timing_json.h"

namespace assay {
namespace {

Json past_result_json(const PastResult& past) {
  Json json = {{"run", past.run},
               {"started", past.started},
               {"verdict", name_of(past.verdict)},
               {"status", past.status}};
  json.update(estimate_json(past.estimate));
  put_unless_empty(json, "commit", past.commit);
  put_unless_empty(json, "hardware", past.hardware);
  put_unless_empty(json, "candidate_version", past.candidate_version);
  return json;
}

Json timeline_json(const Timeline& timeline) {
  const Trend trend = trend_of(timeline);
  return {{"benchmark", timeline.benchmark},
          {"mode", timeline.mode},
          {"reference", timeline.reference},
          {"candidate", or_null(timeline.candidate)},
          {"verdict", name_of(timeline.runs.back().verdict)},
          {"since", timeline.runs[trend.since].run},
          {"flips", trend.flips},
          {"runs", json_list(timeline.runs, past_result_json)}};
}

}  // namespace

Json to_json(const std::vector<Timeline>& timelines) {
  return {{"history", json_list(timelines, timeline_json)}};
}

}  // namespace assay
