#include "baseline/decision_log.h"

#include "model/rule.h"
#include "report/markdown/markup.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr const char* kNoDecisions = "No decision is logged.\n";

std::string describe_decision(const Decision& decision) {
  return one_line(fmt::format("{} UTC, {} by {}", to_the_minute(decision.when),
                              name_of(decision.action), decision.who));
}

std::string describe_baseline_change(const BaselineChange& change) {
  std::vector<std::string> parts = {"was: " + change.previous};
  if (!change.golden.empty()) parts.push_back("wrote " + join(change.golden, ", "));
  if (!change.agreed.empty()) parts.push_back("agreed: " + join(change.agreed, ", "));
  if (!change.pinned.empty()) parts.push_back("known to fail: " + join(change.pinned, ", "));
  if (!change.figures.empty()) parts.push_back(change.figures);
  if (!change.first.empty()) parts.push_back(change.first);
  if (!change.changed.empty()) parts.push_back("changed: " + describe_changed(change.changed));
  return one_line(fmt::format("{} in {}; {}", label_of(change.key.benchmark, change.key.mode),
                              change.key.set, join(parts, "; ")),
                  1000);
}

}  // namespace

std::string render_decisions(const std::vector<Decision>& decisions, const Palette& palette) {
  const auto indented = [](const std::string& text) {
    return replace_all(printable(trim(text)), "\n", "\n    ");
  };
  std::vector<std::string> entries;
  for (const Decision& decision : decisions) {
    std::string entry = fmt::format("{}\n  why: {}\n", palette.strong(describe_decision(decision)),
                                    indented(decision.why));
    if (!decision.rejected.empty())
      entry += fmt::format("  rejected: {}\n", indented(decision.rejected));
    for (const BaselineChange& change : decision.changes)
      entry += "  - " + describe_baseline_change(change) + "\n";
    entries.push_back(std::move(entry));
  }
  return entries.empty() ? kNoDecisions : join(entries, "\n");
}

std::string render_decisions_markdown(const std::vector<Decision>& decisions) {
  std::string text = "# Baseline decisions\n";
  for (const Decision& decision : decisions) {
    text += fmt::format("\n## {}\n\n**Why:** {}\n\n", markdown_inline(describe_decision(decision)),
                        markdown_inline(decision.why));
    if (!decision.rejected.empty())
      text += fmt::format("**Rejected:** {}\n\n", markdown_inline(decision.rejected));
    for (const BaselineChange& change : decision.changes)
      text += "- " + markdown_inline(describe_baseline_change(change)) + "\n";
  }
  return decisions.empty() ? text + "\n" + kNoDecisions : text;
}

}  // namespace assay
