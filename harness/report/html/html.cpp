#include "report/html/html.h"

#include <embedded/report_css.h>
#include <embedded/report_js.h>

#include <algorithm>
#include <utility>

#include "model/run_status.h"
#include "report/build_text.h"
#include "report/html/groups.h"
#include "report/html/markup.h"
#include "report/html/matrix.h"
#include "report/html/news_cards.h"
#include "report/html/plots.h"
#include "report/order.h"
#include "report/remarks.h"
#include "report/wording.h"

namespace assay {
namespace {

// The policy makes the browser itself refuse any request to the network.
constexpr std::string_view kHtmlPage = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>assay: {title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<p id="notice" role="alert" tabindex="-1" hidden></p>
{body}</main>
<script>
{script}</script>
</body>
</html>
)";

std::string html_section(std::string_view id, std::string_view title, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<section id=\"{}\"><h2>{}</h2>{}</section>\n", id, title, body);
}

std::string html_facts(const Report& report) {
  std::string html;
  const auto add = [&](const char* label, std::string_view name, std::string_view text) {
    if (name.empty() && text.empty()) return;
    html += fmt::format("<dt>{}</dt><dd>{}{}</dd>", label,
                        name.empty() ? "" : "<b>" + html_text(display_name(name)) + "</b> ",
                        html_text(one_line(text, 2000)));
  };
  const auto add_variants = [&](size_t most, bool with_env) {
    for (size_t i = 0; i <= std::min(report.candidates.size(), most); ++i) {
      const std::string& variant = i == 0 ? report.reference : report.candidates[i - 1];
      const auto toolchain = std::ranges::find(report.toolchains, variant, &Toolchain::variant);
      const std::string version = version_of(report, variant);
      const std::string env =
          with_env && toolchain != report.toolchains.end() ? toolchain->env : "";
      add(i == 0 ? "reference" : "candidate", variant,
          version + (version.empty() || env.empty() ? "" : " · ") + env);
    }
  };
  constexpr size_t kCandidatesInView = 4;
  add_variants(kCandidatesInView, false);
  add("this is", "", describe_origin(report));
  const std::string in_view = std::exchange(html, "");
  add_variants(SIZE_MAX, true);
  add("hardware", "", report.hardware);
  add("commit", "", report.commit);
  return fmt::format(
      R"(<div class="facts"><dl>{}</dl><details><summary>Flags and hardware of {}</summary><dl>{}</dl></details></div>)",
      in_view, count_of(report.candidates.size() + 1, "variant"), html);
}

std::string html_header(const Report& report, const std::vector<Past>& pasts) {
  Grade worst = Grade::kPassed;
  for (const Result& result : report.results) {
    if (needs_evidence(result)) worst = std::min(worst, grade_of(result));
  }
  if (exit_status(report) == kStatusTrouble) worst = std::min(worst, Grade::kUnjudged);
  std::string run = report.is_of_a_run() ? "run " + one_line(report.run) : "kernel eval";
  if (!report.started.empty()) run += " · " + one_line(report.started);
  if (report.seconds > 0) run += " · " + format_seconds(report.seconds);
  return fmt::format(
      R"(<header><p class="run"><b>assay</b> {}</p><h1 class="{}">{}</h1><div class="overview">{}{}</div></header>)",
      html_text(run), name_of(worst), html_text(describe_status(report)), html_facts(report),
      html_figure("Failures (solid) and drift (hollow), run by run", plot_failures(report, pasts)));
}

std::string html_speedups(const Report& report) {
  constexpr ptrdiff_t kAtEachEnd = 20;
  const std::vector<size_t> order = by_speedup(report);
  std::string html;
  for (const auto& [candidate, mean] : speedups_of(report)) {
    std::vector<IntervalRow> rows;
    for (const size_t i : order) {
      const Result& result = report.results[i];
      if (result.candidate != candidate) continue;
      rows.push_back(
          {html_result_link(result, title_of(result, false)), result.timing->headline().estimate});
    }
    std::string note;
    if (std::ssize(rows) > 2 * kAtEachEnd) {
      note =
          fmt::format(R"(<p class="quiet">The {0} slowest and the {0} fastest.</p>)", kAtEachEnd);
      rows.erase(rows.begin() + kAtEachEnd, rows.end() - kAtEachEnd);
    }
    html += fmt::format(R"(<div class="panel"><h3>{}</h3><p class="quiet">{}</p>{}{}</div>)",
                        html_text(display_name(candidate)), html_text(describe_mean(mean)), note,
                        plot_intervals(rows));
  }
  return html;
}

std::string html_builds(const Report& report) {
  constexpr size_t kMostBuilds = 10;
  std::string html;
  for (const auto& [candidate, summary] : build_summaries_of(report)) {
    const std::string note = summary.results.size() > kMostBuilds
                                 ? fmt::format("; the {} whose code size changed most", kMostBuilds)
                                 : "";
    html += fmt::format(R"(<div class="panel"><h3>{}</h3><p class="quiet">{}{}</p>{}</div>)",
                        html_text(display_name(candidate)), html_text(describe_builds(summary)),
                        note, html_table(build_table(report, summary, kMostBuilds)));
  }
  return html;
}

std::string page_with(std::string_view title, std::string_view body, std::string_view script) {
  return fmt::format(kHtmlPage, fmt::arg("title", html_text(title)), fmt::arg("style", kReportCss),
                     fmt::arg("body", body), fmt::arg("script", script));
}

}  // namespace

std::string render_html(const Report& report, const std::vector<Timeline>& timelines) {
  const std::vector<Past> pasts = pasts_of(report, timelines);
  const std::vector<Group> groups = groups_of(report);
  const News news = folded_by_groups(news_of(report, timelines), report, groups);
  const std::string body =
      html_header(report, pasts) +
      html_section("groups", "Failures and drift", html_groups(report, groups)) +
      html_section("news", "What is new", html_news(report, groups, news)) +
      html_section("results", "Results", html_matrix(report, groups, news, pasts)) +
      html_section("speedups", "Speedups, with 95% intervals", html_speedups(report)) +
      html_section("builds", "Compile time and code size", html_builds(report)) + "<footer>assay " +
      html_text(one_line(report.assay_version)) + "</footer>\n";
  return page_with(describe_status(report), body, kReportJs);
}

std::string html_page(std::string_view title, std::string_view body) {
  return page_with(title, fmt::format("<h1>{}</h1>{}", html_text(title), body), "");
}

}  // namespace assay
