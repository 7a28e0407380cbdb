#include "report/html/detail.h"

#include <algorithm>

#include "model/speed_change.h"
#include "model/trend.h"
#include "report/build_text.h"
#include "report/html/comparison.h"
#include "report/html/markup.h"
#include "report/html/plots.h"
#include "report/kernel_table.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string html_remarks(const std::vector<Remark>& remarks) {
  std::string html;
  for (const auto& [label, text, kind, subject] : remarks) {
    const bool is_command = kind == RemarkKind::kCommand || kind == RemarkKind::kNextCommand;
    html += fmt::format("<dt>{}</dt><dd>{}</dd>", html_text(label),
                        is_command ? html_command(text) : html_text(text));
  }
  return html.empty() ? "" : "<dl>" + html + "</dl>";
}

std::string html_lines(std::string_view title, std::string_view text, size_t most) {
  if (text.empty()) return "";
  return html_figure(title, "<pre>" + html_text(join(last_lines(text, most), "\n")) + "</pre>");
}

std::string html_timing(const Timing& timing) {
  constexpr size_t kMostMetrics = 12;
  constexpr size_t kMostKernels = 20;
  std::vector<IntervalRow> rows;
  for (const MetricTiming& metric : timing.metrics) {
    if (rows.size() == kMostMetrics) break;
    rows.push_back({html_text(describe_metric(metric, timing)), metric.estimate});
  }
  std::string html = html_figure("Speedup, with its 95% interval", plot_intervals(rows));
  if (timing.kernels.empty()) return html;
  return html + html_figure("Kernels", html_table(kernel_table(timing, kMostKernels))) +
         html_figure("Share of kernel time: reference hollow, candidate solid",
                     plot_kernel_shares(timing));
}

std::string html_steps(const Result& result) {
  constexpr size_t kMostSteps = 50;
  if (result.steps.empty()) return "";
  std::vector<std::vector<std::string>> rows = {{"step", "why", "rule", "reference", "candidate"}};
  for (const StepUse& use : result.steps) {
    if (rows.size() > kMostSteps) {
      rows.push_back({"and " + count_of(result.steps.size() - kMostSteps, "more step")});
      break;
    }
    rows.push_back({one_line(use.step), one_line(use.why), one_line(use.where),
                    count_of(use.reference_lines, "line"),
                    result.candidate ? count_of(use.candidate_lines, "line") : ""});
  }
  return html_figure("Normalizing steps, and the lines that they touched", html_table(rows));
}

std::string html_falls(Past runs) {
  std::string html;
  for (const SpeedShift& fall : largest_falls(runs)) {
    const PastResult& run = runs[fall.run];
    html += fmt::format(R"(<p class="fall">Fell in {}: {}</p>)", html_text(describe_run(run)),
                        html_text(describe_speed_change(fall.before, *run.estimate)));
  }
  return html;
}

std::string html_trend(const Report& report, const Result& result, Past past) {
  if (past.empty()) return "";
  PastResult now = result.timing ? timed_now(*result.timing, report.hardware)
                                 : PastResult{.hardware = report.hardware};
  now.run = report.run;
  now.started = report.started;
  now.commit = report.commit;
  now.verdict = result.verdict;
  now.status = result.status;
  now.is_too_slow = result.is_too_slow;
  Timeline timeline = {.runs = {past.begin(), past.end()}};
  timeline.runs.push_back(now);
  const Trend trend = trend_of(timeline);
  std::string title =
      fmt::format("Trend: {} since {}", verdict_word(result),
                  trend.since == past.size() ? "this run" : describe_run(past[trend.since]));
  if (trend.flips_back_and_forth()) title += fmt::format("; it has flipped {} times", trend.flips);
  return html_figure(title, plot_trend(past, now) + html_falls(timeline.runs));
}

}  // namespace

std::string html_detail(const Report& report, const Result& result, Past past, HtmlDetail detail) {
  std::string rest =
      report.is_of_a_run()
          ? html_remarks({{"the rest", report_command(report, result), RemarkKind::kCommand}})
          : "";
  if (detail == HtmlDetail::kPointer) return rest;
  std::string html = fmt::format("<h3>{}</h3><p>{}</p>", html_text(title_of(result, true)),
                                 html_text(one_line(result.reason, 500)));
  std::vector<Remark> remarks = blame_for(result);
  std::ranges::move(caveats_of(result), std::back_inserter(remarks));
  const Comparison* evidence = result.evidence();
  if (detail != HtmlDetail::kFull) {
    html += html_remarks(remarks);
    if (detail == HtmlDetail::kRemarks) return html + rest;
    if (evidence) html += html_comparison(result, *evidence, false);
    html += html_lines("The end of its log", result.log, 3);
    return html + (detail == HtmlDetail::kReproduction ? html_remarks(pointers_for(result)) : "") +
           rest;
  }

  if (const std::string build = describe_build(result); !build.empty())
    remarks.push_back({"build", build});
  html += html_remarks(remarks);
  if (evidence) html += html_comparison(result, *evidence, true);
  for (const auto* other : {&result.current, &result.baseline, &result.candidate_baseline}) {
    if (*other && &**other != evidence) html += html_comparison(result, **other, true);
  }
  html += html_lines("The end of its log", result.log, 60);
  html += html_lines("Suggestion for the rule", result.suggestion, 60);
  if (result.timing) html += html_timing(*result.timing);
  return html + html_steps(result) + html_trend(report, result, past) +
         html_remarks(pointers_for(result));
}

}  // namespace assay
