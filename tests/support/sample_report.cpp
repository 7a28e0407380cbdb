#include "support/sample_report.h"

#include <cmath>

#include "model/rule.h"

namespace assay::testing {
namespace {

MetricTiming sample_metric(const Metric& metric, double speedup, double seconds) {
  Estimate estimate = sample_estimate(speedup);
  estimate.reference = seconds;
  estimate.candidate = seconds / speedup;
  return {metric, estimate, std::vector(7, estimate.reference), std::vector(7, estimate.candidate)};
}

Timing sample_gpu_timing() {
  return {
      .metrics = {sample_metric(Metric::kGpu, 0.94, 0.0026), sample_metric(Metric::kWall, 1, 0.31),
                  sample_metric(Metric::kGpuKernels, 0.92, 0.002),
                  sample_metric({"gpu-copies"}, 1, 0.0006)},
      .kernels = {{"diffuse(float*, int)", KernelUse{200, 0.0014, 32, 0},
                   KernelUse{200, 0.00156, 40, 16}, sample_estimate(0.9), true},
                  {"gradient(float const*, float*)", KernelUse{200, 0.0006, 24, 0},
                   KernelUse{200, 0.0006, 24, 0}, sample_estimate(1), false},
                  {"fill(float*)", std::nullopt, KernelUse{1, 0.00002, 8, 0}, std::nullopt}}};
}

Comparison sample_tolerated(const std::string& why) {
  Comparison comparison = sample_difference();
  comparison.agree = true;
  comparison.policy = PolicyKind::kTolerance;
  comparison.tolerance = "rel 0.1";
  comparison.why = why;
  comparison.numbers.failing = 0;
  return comparison;
}

void add_sample_evidence(Result& result) {
  result.steps = {
      {"drop '^timer:'", "wall-clock time", "rules/" + result.benchmark + ".yaml:9", 1, 1}};
  for (const std::string& variant : {std::string("gcc"), result.candidate.value_or("")}) {
    const std::string folder = ".assay/runs/r12/" + result.benchmark + "/" + variant;
    result.sides.push_back(
        {variant, folder, "cd " + folder + " && ./" + result.benchmark + " 64 2"});
  }
  result.next =
      (result.verdict == Verdict::kBaselineDrift ? "assay baseline review " : "assay run ") +
      result.benchmark;
}

Result sample_of(const std::string& benchmark, const std::string& mode,
                 const std::string& candidate, Verdict verdict, const std::string& reason = "",
                 double speedup = 0) {
  Result result = sample_result(benchmark, verdict);
  result.mode = mode;
  result.candidate = candidate;
  if (!reason.empty()) result.reason = reason;
  result.wants_timing = mode == "bench";
  if (verdict == Verdict::kPass) {
    result.reference_build = {2, 40'000, "5e1f", benchmark};
    result.candidate_build = {2.5, 36'000, "77c0", benchmark + candidate};
  }
  if (speedup > 0) result.timing = sample_timing(speedup);
  if (result.status != kStatusOk) add_sample_evidence(result);
  return result;
}

}  // namespace

const std::string kHostileText =
    std::string("<blink id=x>]]></failure></noscript></script>\"'&amp; \x1b[2J \x07 \xff ``` | ") +
    '\0' + "end";

Estimate sample_estimate(double speedup) {
  const Change change = speedup > 1.01   ? Change::kFaster
                        : speedup < 0.99 ? Change::kSlower
                                         : Change::kSame;
  return {speedup, speedup - 0.009, speedup + 0.009, change, 0.5, 0.5 / speedup};
}

Timing sample_timing(double speedup) { return {{sample_metric(Metric::kWall, speedup, 0.5)}}; }

Comparison sample_difference() {
  Comparison comparison = {
      .agree = false,
      .difference = Difference::kNumeric,
      .tokens = TokenCounts{8199, 8199},
      .numbers =
          {.differing = 4090, .failing = 4090, .unequal = 4090, .max_abs = 20.757, .max_rel = 0.06},
      .first = DifferencePlace{"stdout", 3, 3, 3, std::nullopt, "0 323.833", "0 323.829"},
      .diff = {{DiffSign::kContext, 2, "grid 64 x 64"},
               {DiffSign::kRemoved, 3, "0 323.833", {{2, 9}}},
               {DiffSign::kRemoved, 4, "1 323.861", {{2, 9}}},
               {DiffSign::kAdded, 3, "0 323.829", {{2, 9}}},
               {DiffSign::kAdded, 4, "1 323.870", {{2, 9}}},
               {DiffSign::kContext, 5, "2 323.900"}}};
  comparison.profile.length = 4096;
  for (uint64_t line = 6; line < 4096; ++line) {
    const double distance = (static_cast<double>(line) - 2600) / 900;
    comparison.profile.add(line, 0.06 * std::pow(10, -std::abs(distance) * 2 - line % 4));
  }
  return comparison;
}

Result sample_result(const std::string& benchmark, Verdict verdict) {
  Result result = {.benchmark = benchmark,
                   .mode = kDefaultMode,
                   .candidate = "clang",
                   .verdict = verdict,
                   .status = kStatusFailed,
                   .reason = "the outputs agree",
                   .seconds = 1.25};
  switch (verdict) {
    case Verdict::kSkipped:
      result.reason = "no data yet";
      [[fallthrough]];
    case Verdict::kNoBaseline:
    case Verdict::kPass:
      result.status = kStatusOk;
      break;
    case Verdict::kError:
      result.status = kStatusTrouble;
      result.reason = "the run was interrupted";
      break;
    case Verdict::kKnownFailure:
      result.status = kStatusOk;
      result.pin = "reassociation changes the pivot order";
      [[fallthrough]];
    case Verdict::kMismatch:
      result.reason = "the candidate's output differs from the reference's";
      result.current = sample_difference();
      result.moved = Moved::kCandidate;
      break;
    case Verdict::kBaselineDrift:
      result.status = kStatusDrift;
      result.reason = "both sides agree, and differ from the baseline";
      result.current = Comparison();
      result.baseline = sample_difference();
      result.changed = {{"version", "gcc 11.4.0", "gcc 12.2.0"}, {"source", "1f2e", "9a8b"}};
      break;
    case Verdict::kUnstable:
      result.reason = "the reference disagrees with itself";
      result.rerun = sample_difference();
      result.suggestion = "normalize:\n  - mask: 'took ([\\d.]+)'\n    why: a time\n";
      break;
    case Verdict::kReferenceFailed:
    case Verdict::kCandidateFailed:
      result.reason = "the build exited with status 1";
      result.failure = {verdict == Verdict::kReferenceFailed ? Role::kReference : Role::kCandidate,
                        Stage::kBuild};
      result.log = "main.cpp:41:7: error: unknown type name 'real'\n      real sum = 0;\n      ^\n";
      break;
    case Verdict::kHiddenOutput:
      result.reason = "they agree, but on no number at all";
      break;
    case Verdict::kUnproven:
      result.reason = "the steps remove all of result.txt, so nothing in it is compared";
      result.warnings = {{WarningKind::kEmptiedOutput, result.reason}};
      break;
    case Verdict::kBadBaseline:
      result.reason = "stdout does not match its manifest";
      break;
    case Verdict::kUnexpectedPass:
      result.reason = "it is pinned as a mismatch, but agrees";
      result.pin = "the vectorizer drops the last column";
      break;
  }
  return result;
}

Report report_with(std::vector<Result> results) {
  return {.run = "r12",
          .started = "2026-03-12T02:00:00Z",
          .seconds = 74,
          .assay_version = "0.1.0",
          .commit = "3f9c2d1e07ab",
          .hardware = "AMD EPYC 7763, NVIDIA H100",
          .reference = "gcc",
          .candidates = {"clang"},
          .toolchains = {{"gcc", "g++ 12.2.0", "CXX=g++ CXXFLAGS=-O2", "default"},
                         {"clang", "clang 14.0.6", "CXX=clang++ CXXFLAGS=-O2", "default"}},
          .folders = {"r12"},
          .results = std::move(results)};
}

Report sample_report() {
  using enum Verdict;
  Report report = report_with({});
  report.candidates.emplace_back("fast-math");
  report.toolchains.push_back(
      {"fast-math", "clang 14.0.6", "CXX=clang++ CXXFLAGS=-O2 -ffast-math", "default"});
  const auto add = [&](const std::string& benchmark, const std::string& mode, Verdict clang,
                       Verdict fast_math, double speedup = 0) {
    const bool gated = mode == "bench" && fast_math == kSkipped;
    report.results.push_back(sample_of(benchmark, mode, "clang", clang, "", speedup));
    report.results.push_back(sample_of(benchmark, mode, "fast-math", fast_math,
                                       gated ? "its checked mode does not agree" : "",
                                       gated ? 0 : speedup * 1.07));
    return report.results.end() - 2;
  };
  add("b+tree", "default", kUnstable, kUnstable);
  add("bfs", "default", kPass, kPass, 1)->warnings = {
      {WarningKind::kDeadStep, "drop '^debug' touched no line"}};
  add("gaussian", "default", kUnexpectedPass, kKnownFailure);
  add("heartwall", "default", kNoBaseline, kCandidateFailed);
  add("hotspot", "check", kBaselineDrift, kBaselineDrift);
  add("kmeans", "default", kReferenceFailed, kReferenceFailed);
  add("lud", "default", kBadBaseline, kSkipped);
  add("nn", "default", kPass, kMismatch);
  add("nn", "bench", kPass, kSkipped, 1.12);
  add("pathfinder", "bench", kPass, kPass, 1.04);
  add("srad_v1", "default", kHiddenOutput, kUnproven);
  const auto checked = add("srad_v2", "check", kPass, kPass);
  checked[0].baseline = sample_tolerated("");
  checked[1].current = sample_tolerated("fused multiply-add");
  add("srad_v2", "bench", kPass, kPass, 0.94)->timing = sample_gpu_timing();
  return report;
}

std::vector<Timeline> sample_history(const Report& report) {
  std::vector<Timeline> timelines;
  for (const Result& result : report.results) {
    PastResult now = {report.run,     report.started, report.commit, report.hardware,
                      "clang 14.0.6", result.verdict, result.status};
    if (result.timing) now.estimate = result.timing->headline().estimate;
    Timeline& timeline = timelines.emplace_back(
        Timeline{result.benchmark, result.mode, report.reference, result.candidate});
    const bool clang = result.candidate == "clang";
    for (int day = 1; day <= 11; ++day) {
      PastResult& past = timeline.runs.emplace_back(now);
      past.run = fmt::format("r{:02}", day);
      past.started = fmt::format("2026-03-{:02}T02:00:00Z", day);
      const bool new_failure = result.benchmark == "nn" && result.verdict == Verdict::kMismatch;
      if (result.status != kStatusOk && (new_failure || day < 2 + result.benchmark[0] % 9)) {
        past.verdict = Verdict::kPass;
        past.status = kStatusOk;
      }
      if (result.benchmark == "bfs" && clang && day % 4 == 3) {
        past.verdict = Verdict::kMismatch;
        past.status = kStatusFailed;
        past.estimate.reset();
      }
      if (past.estimate) {
        const double speedup =
            result.benchmark == "srad_v2" && clang ? 1.02 : now.estimate->speedup;
        past.estimate = sample_estimate(speedup + 0.003 * (day % 3 - 1));
      }
    }
    timeline.runs.push_back(now);
  }
  return timelines;
}

std::vector<Timeline> passing_history(const Report& report) {
  std::vector<Timeline> timelines;
  for (const Result& result : report.results) {
    PastResult past = {"r11", "2026-03-11T02:00:00Z", report.commit, report.hardware};
    if (result.timing) past.estimate = sample_estimate(1);
    timelines.push_back(
        {result.benchmark, result.mode, report.reference, result.candidate, {past}});
  }
  return timelines;
}

Report report_saying(const std::string& text) {
  Comparison comparison = sample_difference();
  comparison.policy = PolicyKind::kTolerance;
  comparison.tolerance = comparison.why = comparison.note = text;
  comparison.first = DifferencePlace{text, 1, 1, 1, std::nullopt, text, text};
  comparison.diff = {{DiffSign::kRemoved, 1, text},
                     {DiffSign::kAdded, 1, text, {{0, text.size()}}}};
  Timing timing = sample_gpu_timing();
  timing.kernels[0].name = text;
  Report report = {.run = text,
                   .started = text,
                   .assay_version = text,
                   .commit = text,
                   .hardware = text,
                   .reference = text,
                   .candidates = {text},
                   .toolchains = {{text, text, text, text}},
                   .rejudged = text};
  report.results = {{.benchmark = text,
                     .mode = text,
                     .candidate = text,
                     .verdict = Verdict::kMismatch,
                     .status = kStatusFailed,
                     .reason = text,
                     .changed = {{text, text, text}},
                     .warnings = {{WarningKind::kSanitizer, text, text}},
                     .current = comparison,
                     .timing = timing,
                     .pin = text,
                     .log = text,
                     .steps = {{text, text, text}},
                     .sides = {{text, text, text}},
                     .suggestion = text,
                     .next = text}};
  return report;
}

Report report_of_failures(size_t count) {
  Result result = sample_of("benchmark", "check", "clang", Verdict::kMismatch);
  std::vector<DiffLine>& diff = result.current->diff;
  diff.clear();
  for (const DiffSign sign : {DiffSign::kRemoved, DiffSign::kAdded}) {
    DiffLine line = {sign};
    while (line.text.size() < 200) {
      line.marks.push_back({line.text.size(), line.text.size() + 9});
      line.text += sign == DiffSign::kAdded ? "323.82911 " : "323.83304 ";
    }
    for (line.line = 3; line.line < 23; ++line.line) diff.push_back(line);
  }
  Report report = report_with(std::vector(count, result));
  for (size_t i = 0; i < count; ++i) report.results[i].benchmark = fmt::format("suite/b{:04}", i);
  return report;
}

}  // namespace assay::testing
