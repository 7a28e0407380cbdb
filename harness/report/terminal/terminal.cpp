#include "report/terminal/terminal.h"

#include <algorithm>
#include <set>

#include "model/rule.h"
#include "report/build_text.h"
#include "report/terminal/groups.h"
#include "report/terminal/layout.h"
#include "report/terminal/run_view.h"
#include "report/wording.h"

namespace assay {
namespace {

// One very long name should push out its own line, not every line.
size_t column_width(const std::vector<std::string>& cells) {
  constexpr size_t kWidest = 40;
  size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, std::min(cell.size(), kWidest));
  return width;
}

std::string heading_and_groups(const Report& report, const Palette& palette) {
  const std::string groups = render_groups(report, {}, palette);
  return render_heading(report, palette) + groups + (groups.empty() ? "" : "\n");
}

}  // namespace

Columns columns_for(const std::vector<std::string>& labels,
                    const std::vector<std::string>& candidates) {
  return {column_width(labels), candidates.size() > 1 ? column_width(candidates) : 0};
}

std::string render_heading(const Report& report, const Palette& palette) {
  std::vector<std::string> variants = report.candidates;
  variants.insert(variants.begin(), report.reference);
  const size_t width = column_width(variants);
  std::string text;
  for (const std::string& variant : variants) {
    add_line(text, 0,
             fmt::format("{} {}  {}", text.empty() ? "reference" : "candidate",
                         palette.strong(padded(display_name(variant), width)),
                         version_of(report, variant)));
  }
  if (report.candidates.empty()) add_line(text, 0, "no candidate: checking against the baselines");
  if (const std::string origin = describe_origin(report); !origin.empty())
    add_line(text, 0, origin);
  return text + "\n";
}

std::string render_result_line(const Result& result, const Columns& columns,
                               const Palette& palette) {
  std::string line =
      fmt::format("{}  {}  ", verdict_column(verdict_word(result), grade_of(result), palette),
                  padded(title_of(result, false), columns.label));
  if (columns.candidate > 0) {
    line += padded(display_name(result.candidate.value_or("")), columns.candidate) + "  ";
  }
  const bool shows_speedup = result.timing && grade_of(result) == Grade::kPassed;
  const Change change = shows_speedup ? result.timing->headline().estimate.change : Change::kSame;
  std::string text;
  add_line(text, 2, line + paint_change(change, describe_outcome(result), palette));
  return text;
}

std::string render_result(const Result& result, const Columns& columns, const Palette& palette) {
  return render_result_line(result, columns, palette) + render_evidence(result, palette, 6);
}

std::string render_summary(const Report& report, const Palette& palette) {
  std::string text = "\n" + palette.strong(describe_counts(report));
  for (const auto& [candidate, mean] : speedups_of(report)) {
    text += report.candidates.size() > 1 ? "\n" + display_name(candidate) + ": " : "; ";
    text += describe_mean(mean);
  }
  for (const auto& [candidate, summary] : build_summaries_of(report)) {
    text += "\n" + (report.candidates.size() > 1 ? display_name(candidate) + ": " : "") +
            describe_builds(summary);
  }
  const std::string took = report.seconds > 0 ? ", " + format_seconds(report.seconds) : "";
  return text + "\n" + palette.faint("run " + one_line(report.run) + took) + "\n";
}

std::string render_terminal(const Report& report, const Palette& palette) {
  std::set<std::string> labels;
  for (const Result& result : report.results)
    labels.insert(label_of(result.benchmark, result.mode));
  RunView view({labels.begin(), labels.end()}, report.candidates, palette);
  const std::string text = heading_and_groups(report, palette) + view.add(report.results);
  return text + view.finish(report, RunView::Groups::kShownBefore);
}

std::string render_in_full(const Report& report, const std::vector<size_t>& results,
                           const Palette& palette) {
  std::vector<std::string> labels;
  labels.reserve(results.size());
  for (const size_t i : results)
    labels.push_back(label_of(report.results[i].benchmark, report.results[i].mode));
  const Columns columns = columns_for(labels, report.candidates);
  std::string text = results.size() == report.results.size() ? heading_and_groups(report, palette)
                                                             : render_heading(report, palette);
  for (const size_t i : results) text += render_result(report.results[i], columns, palette);
  return text + render_summary(report, palette);
}

}  // namespace assay
