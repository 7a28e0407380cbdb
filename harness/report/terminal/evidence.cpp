#include <algorithm>

#include "report/diff_window.h"
#include "report/kernel_table.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kTerminalDiffLines = 12;
constexpr size_t kTerminalLogLines = 30;
constexpr size_t kTerminalSteps = 12;
constexpr size_t kTerminalKernels = 10;

std::string paint_diff_row(const DiffRow& row, const Palette& palette) {
  std::string text = fmt::format("{} ", name_of(row.sign));
  for (const TextPiece& piece : row.pieces) {
    text += piece.marked ? palette.marked(piece.text) : piece.text;
  }
  if (row.sign == DiffSign::kContext) return text;
  return row.sign == DiffSign::kRemoved ? palette.bad(text) : palette.good(text);
}

void add_diff(std::string& text, const Comparison& comparison, size_t most, const Palette& palette,
              size_t indent) {
  const DiffWindow window = window_of(comparison, most);
  const std::string output = comparison.first ? one_line(comparison.first->output, 60) : "";
  const bool indexed = comparison.first && comparison.first->index;
  std::vector<std::string> places;
  size_t width = 0;
  for (const DiffRow& row : window.rows) {
    const std::string name = places.empty() ? output : "";
    places.push_back(indexed ? fmt::format("{}[{}]", name, row.line)
                             : fmt::format("{}{}{}", name, name.empty() ? "" : ":", row.line));
    width = std::max(width, places.back().size());
  }
  for (size_t i = 0; i < window.rows.size(); ++i) {
    add_line(text, indent,
             palette.faint(fmt::format("{:>{}}  ", places[i], width)) +
                 paint_diff_row(window.rows[i], palette));
    const std::string carets = palette.enabled() ? "" : carets_under(window.rows[i], window);
    if (!carets.empty()) add_line(text, indent + width + 4, carets);
  }
  if (window.left_out > 0) add_line(text, indent + width + 2, palette.faint("…"));
}

void add_comparison(std::string& text, const Comparison& comparison, std::string_view legend,
                    size_t most, const Palette& palette, size_t indent) {
  add_line(text, indent, describe_figures(comparison).append(legend));
  if (!comparison.note.empty()) add_line(text, indent, one_line(comparison.note, 600));
  add_diff(text, comparison, most, palette, indent);
}

void add_remarks(std::string& text, const std::vector<Remark>& remarks, const Palette& palette,
                 size_t indent) {
  for (const auto& [label, remark, kind] : remarks) {
    const std::string lead =
        kind == RemarkKind::kWarning ? palette.caution(label + ":") : palette.faint(label + ":");
    // A command's later lines are not indented, which would change a quoted string or a
    // here-document.
    add_line(text, indent, lead + " " + (label == "next" ? palette.strong(remark) : remark));
  }
}

void add_kernel_table(std::string& text, const Timing& timing, const Palette& palette,
                      size_t indent) {
  const std::vector<KernelRow> rows = kernel_table(timing, kTerminalKernels);
  std::array<size_t, std::tuple_size_v<KernelRow>> widths = {};
  for (const KernelRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const KernelRow& row : rows) {
    std::string line;
    for (size_t i = 0; i + 1 < row.size(); ++i) line += padded(row[i], widths[i] + 2);
    line += row.back();
    add_line(text, indent, &row == &rows.front() ? palette.faint(line) : line);
  }
}

void add_timing(std::string& text, const Result& result, const Palette& palette, size_t indent) {
  const Timing& timing = *result.timing;
  const bool headline_said = standing_of(result) == Standing::kPassed;
  for (const MetricTiming& metric : timing.metrics) {
    const bool headline = &metric == &timing.headline();
    const bool gpu_part =
        metric.metric == Metric::kGpuKernels || metric.metric == Metric::kGpuCopies;
    if (headline ? headline_said && timing.kernels.empty() : !gpu_part) continue;
    add_line(text, indent,
             describe_metric(metric) + ": " +
                 paint_change(metric.estimate.change, describe_speedup(metric.estimate), palette));
  }
  if (!timing.kernels.empty()) add_kernel_table(text, timing, palette, indent);
}

void add_failure(std::string& text, const Result& result, const Palette& palette, size_t indent) {
  if (const Comparison* evidence = result.evidence()) {
    const SideNames sides = sides_of(result, *evidence);
    const std::string legend =
        palette.faint(fmt::format("  (- {}, + {})", sides.expected, sides.actual));
    add_comparison(text, *evidence, evidence->first ? legend : "", kTerminalDiffLines, palette,
                   indent);
  }
  for (const std::string& line : last_lines(result.log, kTerminalLogLines)) {
    add_line(text, indent, palette.faint("| ") + line);
  }
  add_remarks(text, blame_for(result), palette, indent);
  for (size_t i = 0; i < std::min(result.steps.size(), kTerminalSteps); ++i) {
    add_remarks(text, {{"step", describe_step(result.steps[i], result.candidate.has_value())}},
                palette, indent);
  }
  if (result.steps.size() > kTerminalSteps) {
    add_line(text, indent, "and " + count_of(result.steps.size() - kTerminalSteps, "more step"));
  }
  if (!result.suggestion.empty()) add_line(text, indent, palette.faint("suggestion for the rule:"));
  for (const std::string& line : last_lines(result.suggestion, kWholeDiff)) {
    add_line(text, indent + 2, line);
  }
}

}  // namespace

std::string render_comparison(const Comparison& comparison, const Palette& palette, int indent) {
  std::string text;
  add_comparison(text, comparison, "", kWholeDiff, palette, indent);
  return text;
}

std::string render_evidence(const Result& result, const Palette& palette, int indent) {
  std::string text;
  if (needs_evidence(result)) add_failure(text, result, palette, indent);
  add_remarks(text, caveats_of(result), palette, indent);
  if (result.timing) add_timing(text, result, palette, indent);
  if (needs_evidence(result)) {
    add_remarks(text, pointers_for(result), palette, indent);
  } else if (result.verdict == Verdict::kNoBaseline && !trim(result.next).empty()) {
    add_remarks(text, {pointers_for(result).back()}, palette, indent);
  }
  return text;
}

}  // namespace assay
