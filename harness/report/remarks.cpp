#include "report/remarks.h"

#include <algorithm>
#include <span>

#include "base/encoding.h"
#include "model/signature.h"
#include "report/group_text.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestRemark = 600;
constexpr size_t kMostWarnings = 10;
constexpr size_t kMostSides = 4;

std::string cut_printable(std::string_view text, size_t limit) {
  if (text.size() <= limit) return printable(text);
  return printable(text.substr(0, character_start(text, limit))) + "…";
}

std::string describe_tolerance_use(const Comparison& comparison) {
  std::string text = one_line(comparison.tolerance, kLongestRemark);
  if (!comparison.why.empty()) text += " (" + one_line(comparison.why, kLongestRemark) + ")";
  if (comparison.tolerated()) text += "; absorbed: " + describe_figures(comparison);
  return text;
}

// Whether this side failed before its program could run. Its folder then holds only logs.
bool has_only_logs(const Result& result, const Reproduction& side) {
  if (!result.failed_before_run() || &side != &result.sides.back()) return false;
  return result.failure->side == Role::kCandidate || side.variant != result.candidate;
}

}  // namespace

std::vector<Remark> blame_for(const Result& result) {
  std::vector<Remark> remarks;
  if (const auto& failure = result.failure) {
    remarks.push_back({"failed", fmt::format("the {}, at the stage '{}'", name_of(failure->side),
                                             name_of(failure->stage))});
  }
  if (result.failure && !result.signature.empty())
    remarks.push_back({"signature", as_signature(result.signature)});
  if (const std::string answers = describe_triage(result.triage); !answers.empty())
    remarks.push_back({"triage", answers});
  if (result.moved) {
    remarks.push_back({"moved", describe_moved(*result.moved)});
  } else if (result.verdict == Verdict::kMismatch && result.current) {
    remarks.push_back(
        {"moved", result.baseline
                      ? "assay cannot tell, since both are within the tolerance of the baseline"
                      : "assay cannot tell, since there is no baseline"});
  }
  if (!result.changed.empty()) {
    remarks.push_back({"changed since it was saved", describe_changed(result.changed)});
  }
  return remarks;
}

std::string describe_warning(const Warning& warning) {
  const std::string text = one_line(warning.message, kLongestRemark);
  return warning.allowed.empty()
             ? text
             : text + " (allowed: " + one_line(warning.allowed, kLongestRemark) + ")";
}

std::vector<Remark> caveats_of(const Result& result) {
  std::vector<Remark> remarks;
  for (size_t i = 0; i < std::min(result.warnings.size(), kMostWarnings); ++i) {
    const Warning& warning = result.warnings[i];
    if (result.verdict == Verdict::kUnproven && result.reason.starts_with(warning.message))
      continue;
    remarks.push_back({fmt::format("warning {}", name_of(warning.kind)), describe_warning(warning),
                       RemarkKind::kWarning, warning.subject + warning.allowed});
  }
  if (result.warnings.size() > kMostWarnings) {
    remarks.push_back(
        {"warnings", fmt::format("{} more are in the JSON", result.warnings.size() - kMostWarnings),
         RemarkKind::kWarning});
  }
  if (!result.pin.empty()) {
    remarks.push_back({"pinned", one_line(result.pin, kLongestRemark), RemarkKind::kPin});
  }
  if (result.current && is_tolerant(result.current->policy)) {
    remarks.push_back(
        {"tolerance", describe_tolerance_use(*result.current), RemarkKind::kTolerance});
  }
  for (const auto& [label, baseline] :
       {std::pair("baseline tolerance", &result.baseline),
        std::pair("baseline tolerance of the candidate", &result.candidate_baseline)}) {
    if (*baseline && is_tolerant((*baseline)->policy) &&
        ((*baseline)->tolerated() || result.evidence() == &**baseline)) {
      remarks.push_back({label, describe_tolerance_use(**baseline), RemarkKind::kTolerance});
    }
  }
  return remarks;
}

std::vector<Remark> pointers_for(const Result& result) {
  std::vector<Remark> remarks;
  const auto add = [&](std::string label, std::string_view text,
                       RemarkKind kind = RemarkKind::kCommand) {
    if (trim(text).empty()) return;
    remarks.push_back({std::move(label), command_text(text), kind});
  };
  const std::span sides(result.sides.data(), std::min(result.sides.size(), kMostSides));
  for (const Reproduction& side : sides)
    add((has_only_logs(result, side) ? "logs of " : "outputs of ") + display_name(side.variant),
        side.outputs);
  for (const Reproduction& side : sides)
    add("reproduce " + display_name(side.variant), side.command);
  add("next", result.next, RemarkKind::kNextCommand);
  return remarks;
}

SideNames sides_of(const Result& result, const Comparison& comparison) {
  const char* const saved = comparison.golden.empty() ? "baseline" : "golden file";
  if (result.baseline && &comparison == &*result.baseline) return {saved, "reference"};
  if (result.candidate_baseline && &comparison == &*result.candidate_baseline)
    return {saved, "candidate"};
  if (result.rerun && &comparison == &*result.rerun) return {"reference", "reference, run again"};
  return {"reference", "candidate"};
}

std::vector<std::string> last_lines(std::string_view text, size_t most) {
  constexpr size_t kLongestLine = 300;
  const auto lines = split_lines(text);
  std::vector<std::string> kept;
  for (size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i) {
    kept.push_back(cut_printable(without_colours(lines[i]), kLongestLine));
  }
  return kept;
}

}  // namespace assay
