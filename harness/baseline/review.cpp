#include "baseline/review.h"

#include "base/yaml_tree.h"
#include "compare/absorb.h"
#include "model/rule.h"
#include "report/markdown/markup.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

std::string describe_refresh(const Refresh& refresh) {
  switch (refresh.kind) {
    case RefreshKind::kNew:
      return "no baseline is saved yet";
    case RefreshKind::kDrifted:
      return "the reference differs from the baseline";
    case RefreshKind::kForced:
    case RefreshKind::kUnchanged:
      return "the baseline still agrees";
    default:
      return one_line(refresh.reason, 400);
  }
}

std::string describe_absorbing(const Comparison& drift) {
  const auto tolerance = smallest_tolerance(drift);
  if (!tolerance)
    return drift.difference == Difference::kSpacing ? "policy: tolerance, with no bounds"
                                                    : "no tolerance";
  return fmt::format("abs: {}{}{}", tolerance->abs,
                     tolerance->rel ? fmt::format(", or rel: {}", *tolerance->rel) : "",
                     tolerance->integers ? ", with integers: true" : "");
}

std::string bounds_yaml(const AbsorbingTolerance& tolerance) {
  return fmt::format("{}: {}{}", tolerance.rel ? "rel" : "abs",
                     tolerance.rel.value_or(tolerance.abs),
                     tolerance.integers ? ", integers: true" : "");
}

// Each a label and its text.
std::vector<std::pair<std::string, std::string>> facts_of(const Refresh& refresh) {
  std::vector<std::pair<std::string, std::string>> facts;
  if (!refresh.would_change()) return facts;
  facts.emplace_back(refresh.agreed.size() > 1 ? "agree today" : "ran alone",
                     join(refresh.agreed, ", "));
  for (const std::string& pin : refresh.pinned) facts.emplace_back("known to fail", pin);
  for (const Changed& change : refresh.changed) {
    facts.emplace_back("changed " + change.what,
                       one_line(change.before) + " -> " + one_line(change.after));
  }
  if (refresh.kind == RefreshKind::kDrifted) {
    if (refresh.changed.empty()) facts.emplace_back("changed", "nothing that assay records");
    facts.emplace_back("would be absorbed by", describe_absorbing(*refresh.drift));
    for (const auto& [name, tolerance] : smallest_tolerance_by_field(*refresh.drift)) {
      if (name.empty()) {
        facts.emplace_back("or, for numbers in no field", bounds_yaml(tolerance));
      } else {
        facts.emplace_back("or, under fields", fmt::format("{{name: {}, {}}}", yaml_scalar(name),
                                                           bounds_yaml(tolerance)));
      }
    }
  }
  facts.emplace_back("from run", refresh.run);
  return facts;
}

}  // namespace

std::string render_refresh_line(const Refresh& refresh, const Palette& palette) {
  const std::string state = fmt::format("{:<10}", name_of(refresh.kind));
  return fmt::format(
      "  {} {}  {}\n",
      refresh.kind == RefreshKind::kRefused ? palette.bad(state) : palette.caution(state),
      palette.strong(one_line(label_of(refresh.key.benchmark, refresh.key.mode))),
      describe_refresh(refresh));
}

std::string render_refresh(const Refresh& refresh, const Palette& palette) {
  std::string text = render_refresh_line(refresh, palette);
  if (refresh.kind == RefreshKind::kDrifted) text += render_comparison(*refresh.drift, palette, 6);
  for (const auto& [label, fact] : facts_of(refresh))
    text += fmt::format("      {}: {}\n", label, one_line(fact, 500));
  return text;
}

std::string render_review_markdown(const std::vector<Refresh>& refreshes) {
  constexpr size_t kLongestComment = 55'000;
  std::string sections;
  size_t left_out = 0;
  for (const Refresh& refresh : refreshes) {
    if (refresh.kind == RefreshKind::kUnchanged) continue;
    if (sections.size() > kLongestComment) {
      ++left_out;
      continue;
    }
    sections += fmt::format("\n### {}: {}\n\n- {}\n",
                            markdown_inline(label_of(refresh.key.benchmark, refresh.key.mode)),
                            name_of(refresh.kind), markdown_inline(describe_refresh(refresh)));
    const bool drifted = refresh.kind == RefreshKind::kDrifted;
    if (drifted) sections += "- " + markdown_inline(describe_figures(*refresh.drift)) + "\n";
    for (const auto& [label, fact] : facts_of(refresh))
      sections += fmt::format("- {}: {}\n", label, markdown_inline(one_line(fact, 500)));
    if (drifted) sections += "\n" + markdown_diff(*refresh.drift);
  }
  if (left_out > 0)
    sections += fmt::format("\nAnd {} more; `assay baseline review` shows them all.\n", left_out);
  return "## Baseline review\n" + (sections.empty() ? "\nNo baseline would change.\n" : sections);
}

}  // namespace assay
