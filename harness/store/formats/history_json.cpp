#include "store/formats/history_json.h"

#include "base/json_writing.h"
#include "base/text.h"
#include "model/trend.h"
#include "store/formats/timing_json.h"

namespace assay {
namespace {

Json past_result_json(const PastResult& past) {
  Json json = {{"run", past.run},
               {"started", past.started},
               {"verdict", name_of(past.verdict)},
               {"status", past.status}};
  json.update(estimate_json(past.estimate));
  if (!past.headline.empty()) json["metric"] = past.headline;
  put_unless_empty(json, "too_slow", past.is_too_slow);
  put_unless_empty(json, "signature", past.signature);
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

std::string HistoryJson::add(const Timeline& timeline) {
  const std::string before = is_empty_ ? "{\n  \"history\": [\n" : ",\n";
  is_empty_ = false;
  const std::string entry = json_text(timeline_json(timeline));
  return before + "    " + replace_all(trim(entry), "\n", "\n    ");
}

std::string HistoryJson::finish() const {
  return is_empty_ ? "{\n  \"history\": []\n}\n" : "\n  ]\n}\n";
}

}  // namespace assay
