#include "report/ci/lit.h"

#include "base/json.h"
#include "report/ci/case_text.h"
#include "report/wording.h"

namespace assay {
namespace {

const char* lit_code(const Result& result) {
  if (result.status == kStatusTrouble) return "UNRESOLVED";
  if (result.verdict == Verdict::kUnexpectedPass) return "XPASS";
  if (result.status != kStatusOk) return "FAIL";
  if (result.verdict == Verdict::kSkipped) return "UNSUPPORTED";
  return result.verdict == Verdict::kKnownFailure ? "XFAIL" : "PASS";
}

Json lit_metrics(const Timing& timing) {
  Json metrics = Json::object();
  if (const auto seconds = timing.candidate_seconds()) metrics["exec_time"] = *seconds;
  metrics["speedup"] = timing.headline().estimate.speedup;
  return metrics;
}

}  // namespace

std::string render_lit(const Report& report) {
  // compare.py pairs two files' tests by name, so the name holds the candidate only when it must.
  const bool several = report.candidates.size() > 1;
  const std::vector<std::string> texts = case_texts(report);
  Json tests = Json::array();
  for (const Result& result : report.results) {
    Json test = {{"name", "assay :: " + title_of(result, several)},
                 {"code", lit_code(result)},
                 {"elapsed", result.seconds},
                 {"output", texts[tests.size()]}};
    // compare.py skips a test without this key, but takes a missing time within it for zero.
    if (result.timing) test["metrics"] = lit_metrics(*result.timing);
    tests.push_back(std::move(test));
  }
  return json_text({{"elapsed", report.seconds}, {"tests", std::move(tests)}});
}

}  // namespace assay
