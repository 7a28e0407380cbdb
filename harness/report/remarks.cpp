#include "report/remarks.h"

#include <algorithm>
#include <span>

#include "base/encoding.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestRemark = 600;
constexpr size_t kLongestCommand = 2000;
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

}  // namespace

Standing standing_of(Verdict verdict, int status) {
  if (status == kStatusFailed || status == kStatusTrouble) return Standing::kFailed;
  switch (verdict) {
    case Verdict::kPass:
      return Standing::kPassed;
    case Verdict::kSkipped:
      return Standing::kSkipped;
    case Verdict::kKnownFailure:
    case Verdict::kNoBaseline:
      return Standing::kExcused;
    case Verdict::kBaselineDrift:
      return Standing::kDrifted;
    case Verdict::kError:
case Verdict::kReferenceFailed:
    case Verdict::kCandidateFailed:
    case Verdict::kUnstable:
    case Verdict::kMismatch:
    case Verdict::kHiddenOutput:
    case Verdict::kBadBaseline:
    case Verdict::kUnexpectedPass:
      break;
  }
  return Standing::kFailed;
}

Standing standing_of(const Result& result) { return standing_of(result.verdict, result.status); }

bool needs_evidence(const Result& result) { return standing_of(result) <= Standing::kDrifted; }

std::vector<Remark> blame_for(const Result& result) {
  std::vector<Remark> remarks;
  if (result.moved) remarks.push_back({"moved", describe_moved(*result.moved)});
  if (!result.changed.empty()) {
    remarks.push_back({"changed since it was saved", describe_changed(result.changed)});
  }
  return remarks;
}

std::vector<Remark> caveats_of(const Result& result) {
  std::vector<Remark> remarks;
  for (size_t i = 0; i < std::min(result.warnings.size(), kMostWarnings); ++i) {
    const auto& [kind, message] = result.warnings[i];
    remarks.push_back(
        {"warning " + one_line(kind, 40), one_line(message, kLongestRemark), RemarkKind::kWarning});
  }
  if (result.warnings.size() > kMostWarnings) {
    remarks.push_back(
        {"warnings", fmt::format("{} more are in the JSON", result.warnings.size() - kMostWarnings),
         RemarkKind::kWarning});
  }
  if (!result.pin.empty()) {
    remarks.push_back({"pinned", one_line(result.pin, kLongestRemark), RemarkKind::kPin});
  }
  if (result.current && result.current->policy == PolicyKind::kTolerance) {
    remarks.push_back(
        {"tolerance", describe_tolerance_use(*result.current), RemarkKind::kTolerance});
  }
  const auto& baseline = result.baseline;
  if (baseline && baseline->policy == PolicyKind::kTolerance &&
      (baseline->tolerated() || result.verdict == Verdict::kBaselineDrift)) {
    remarks.push_back(
        {"baseline tolerance", describe_tolerance_use(*baseline), RemarkKind::kTolerance});
  }
  return remarks;
}

std::vector<Remark> pointers_for(const Result& result) {
  std::vector<Remark> remarks;
  const auto add = [&](std::string label, std::string_view text) {
    if (trim(text).empty()) return;
    const std::string bounded = cut_printable(trim(text), kLongestCommand);
    remarks.push_back({std::move(label), bounded, RemarkKind::kCommand});
  };
  const std::span sides(result.sides.data(), std::min(result.sides.size(), kMostSides));
  for (const Reproduction& side : sides)
    add("outputs of " + one_line(side.variant, 60), side.outputs);
  for (const Reproduction& side : sides)
    if (!side.command.empty()) add("reproduce " + one_line(side.variant, 60), side.command);
  add("next", result.next);
  return remarks;
}

SideNames sides_of(const Result& result, const Comparison& comparison) {
  if (result.baseline && &comparison == &*result.baseline) return {"baseline", "reference"};
  if (result.candidate_baseline && &comparison == &*result.candidate_baseline) return {"baseline", "candidate"};
  if (result.rerun && &comparison == &*result.rerun) return {"reference", "reference, run again"};
  return {"reference", "candidate"};
}

std::vector<std::string> last_lines(std::string_view text, size_t most) {
  constexpr size_t kLongestLine = 300;
  const auto lines = split_lines(text);
  std::vector<std::string> kept;
  for (size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i) {
    kept.push_back(cut_printable(lines[i], kLongestLine));
  }
  return kept;
}

}  // namespace assay
