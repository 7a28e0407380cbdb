#include <algorithm>

#include "report/diff_window.h"
#include "report/terminal/comparison.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/terminal/timing.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kTerminalDiffLines = 12;
constexpr size_t kTerminalLogLines = 30;
constexpr size_t kTerminalSteps = 12;

void add_remarks(std::string& text, const std::vector<Remark>& remarks, const Palette& palette,
                 size_t indent) {
  for (const auto& [label, remark, kind, subject] : remarks) {
    const std::string lead =
        kind == RemarkKind::kWarning ? palette.caution(label + ":") : palette.faint(label + ":");
    // A command's later lines are not indented, which would change a quoted string or a
    // here-document.
    add_line(text, indent,
             lead + " " + (kind == RemarkKind::kNextCommand ? palette.strong(remark) : remark));
  }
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

std::string render_repeated_evidence(const Result& result, const std::string& candidate,
                                     const Palette& palette, int indent) {
  std::string text;
  add_line(text, indent, palette.faint("the same evidence as for " + display_name(candidate)));
  add_remarks(text, caveats_of(result), palette, indent);
  if (result.timing) add_timing(text, result, palette, indent);
  return text;
}

}  // namespace assay
