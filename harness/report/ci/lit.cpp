#include "report/ci/lit.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/json.h"
#include "base/text.h"
#include "model/metric_table.h"
#include "report/ci/case_text.h"
#include "report/wording.h"

namespace assay {
namespace {

enum class LitCode { kFail, kPass, kUnresolved, kXpass, kUnsupported, kXfail };
constexpr auto names_of(LitCode) {
  return names("FAIL", "PASS", "UNRESOLVED", "XPASS", "UNSUPPORTED", "XFAIL");
}

LitCode lit_code(const Result& result) {
  if (result.status == kStatusTrouble) return LitCode::kUnresolved;
  if (result.verdict == Verdict::kUnexpectedPass) return LitCode::kXpass;
  if (result.status != kStatusOk) return LitCode::kFail;
  if (result.verdict == Verdict::kSkipped) return LitCode::kUnsupported;
  return result.verdict == Verdict::kKnownFailure ? LitCode::kXfail : LitCode::kPass;
}

// One side's figures. Its time is that of the first metric in seconds.
std::map<std::string, double> lit_figures(const Timing& timing, double Estimate::*side) {
  const bool of_build = timing.of == Timed::kBuild;
  std::map<std::string, double> figures;
  for (const MetricTiming& metric : timing.metrics) {
    const double value = metric.estimate.*side;
    if (metric.estimate.quantity == Quantity::kSeconds)
      figures.emplace(of_build ? "compile_time" : "exec_time", value);
    if (definition_of(metric.metric).is_usage)
      figures[(of_build ? "compile_" : "") + metric.metric.name] = value;
  }
  return figures;
}

Json lit_metrics(const Timing& timing) {
  Json metrics = Json::object();
  for (const auto& [name, value] : lit_figures(timing, &Estimate::candidate)) metrics[name] = value;
  metrics["speedup"] = timing.headline().estimate.speedup;
  return metrics;
}

void add_build_metrics(Json& metrics, const std::optional<BuildFigures>& build) {
  if (!build) return;
  if (!metrics.contains("compile_time")) metrics["compile_time"] = build->seconds;
  if (build->code_bytes > 0) metrics["size..text"] = build->code_bytes;
  if (!build->checksum.empty()) metrics["hash"] = build->checksum;
}

Json lit_test(const std::string& title, LitCode code, const std::string& output, Json metrics) {
  Json test = {{"name", "assay :: " + title}, {"code", name_of(code)}, {"output", output}};
  // compare.py skips a test without this key, but takes a missing time within it for zero.
  if (!metrics.empty()) test["metrics"] = std::move(metrics);
  return test;
}

// The code of a result in the reference's own file, where a candidate's fault counts as a pass.
LitCode reference_code(const Result& result) {
  switch (result.verdict) {
    case Verdict::kSkipped:
    case Verdict::kError:
    case Verdict::kReferenceFailed:
    case Verdict::kUnstable:
    case Verdict::kHiddenOutput:
    case Verdict::kUnproven:
    case Verdict::kBadBaseline:
      return lit_code(result);
    case Verdict::kBaselineDrift:
      return result.baseline && result.baseline->agree ? LitCode::kPass : lit_code(result);
    case Verdict::kMismatch:
      return result.moved.value_or(Moved::kCandidate) == Moved::kCandidate ? LitCode::kPass
                                                                           : LitCode::kFail;
    case Verdict::kCandidateFailed:
    case Verdict::kUnexpectedPass:
    case Verdict::kKnownFailure:
    case Verdict::kNoBaseline:
    case Verdict::kPass:
      break;
  }
  return result.candidate ? LitCode::kPass : lit_code(result);
}

// Makes the reference's test from all the results of one mode. The reference is timed anew beside
// each candidate, so its time is the geometric mean of those.
Json reference_test(const Report& report, const std::vector<size_t>& mode,
                    const std::vector<std::string>& texts) {
  Json metrics = Json::object();
  std::map<std::string, std::pair<double, double>> sums;  // of logarithms, and their count
  for (const size_t i : mode) {
    const Result& result = report.results[i];
    add_build_metrics(metrics, result.reference_build);
    if (!result.timing) continue;
    for (const auto& [name, value] : lit_figures(*result.timing, &Estimate::reference)) {
      if (!(value > 0)) continue;
      auto& [log_sum, count] = sums[name];
      log_sum += std::log(value);
      metrics[name] = std::exp(log_sum / ++count);
    }
  }
  const size_t telling = std::ranges::min(mode, {}, [&](size_t i) {
    constexpr LitCode kMostTellingFirst[] = {LitCode::kFail, LitCode::kPass, LitCode::kUnresolved};
    return std::ranges::find(kMostTellingFirst, reference_code(report.results[i])) -
           std::begin(kMostTellingFirst);
  });
  const LitCode code = reference_code(report.results[telling]);
  return lit_test(title_of(report.results[telling], false), code,
                  code == LitCode::kPass ? "" : texts[telling], std::move(metrics));
}

// A slash in the name makes a folder. A part that no folder can be called gets a % in front.
std::string lit_path(const std::string& variant) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(variant, '/')) {
    const bool is_odd = part.empty() || part == "." || part == ".." || part.starts_with('%');
    parts.push_back((is_odd ? "%" : "") + printable(part));
  }
  return join(parts, "/") + ".json";
}

std::string lit_text(const Report& report, Json tests) {
  if (const auto trouble = result_for_trouble(report))
    tests.push_back(
        lit_test(trouble->benchmark, lit_code(*trouble), trouble->reason, Json::object()));
  return json_text({{"elapsed", report.seconds}, {"tests", std::move(tests)}});
}

}  // namespace

std::string render_lit(const Report& report) {
  // compare.py pairs two files' tests by name, so the name holds the candidate only when it must.
  const bool several = report.candidates.size() > 1;
  const std::vector<std::string> texts = case_texts(report);
  Json tests = Json::array();
  for (const Result& result : report.results) {
    Json test = lit_test(title_of(result, several), lit_code(result), texts[tests.size()],
                         result.timing ? lit_metrics(*result.timing) : Json::object());
    test["elapsed"] = result.seconds;
    tests.push_back(std::move(test));
  }
  return lit_text(report, std::move(tests));
}

std::vector<LitFile> render_lit_files(const Report& report) {
  const std::vector<std::string> texts = case_texts(report);
  std::map<std::string, Json> tests = {{report.reference, Json::array()}};
  for (const std::string& candidate : report.candidates) tests[candidate] = Json::array();
  std::map<std::string, std::vector<size_t>> modes;
  for (size_t i = 0; i < report.results.size(); ++i) {
    const Result& result = report.results[i];
    modes[title_of(result, false)].push_back(i);
    // A variant may be set against itself.
    if (!result.candidate || result.candidate == report.reference) continue;
    Json metrics = result.timing ? lit_metrics(*result.timing) : Json::object();
    add_build_metrics(metrics, result.candidate_build);
    tests[*result.candidate].push_back(
        lit_test(title_of(result, false), lit_code(result), texts[i], std::move(metrics)));
  }
  for (const auto& [title, mode] : modes)
    tests[report.reference].push_back(reference_test(report, mode, texts));

  std::vector<LitFile> files;
  files.reserve(tests.size());
  for (auto& [variant, own] : tests) {
    files.push_back({lit_path(variant), lit_text(report, std::move(own))});
  }
  return files;
}

}  // namespace assay
