#include "report/remarks.h"

#include <algorithm>

#include "model/encoding.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestRemark = 600;
constexpr size_t kLongestCommand = 2000;
constexpr size_t kMostWarnings = 10;
constexpr size_t kMostSides = 4;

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
    default:
      return Standing::kFailed;
  }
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
  for (const Warning& warning : result.warnings) {
    if (remarks.size() == kMostWarnings) {
      remarks.push_back({"warnings", fmt::format("{} more are in the JSON",
                                                 result.warnings.size() - kMostWarnings)});
      break;
    }
    remarks.push_back(
        {"warning " + one_line(warning.kind, 40), one_line(warning.message, kLongestRemark)});
  }
  if (!result.pin.empty()) remarks.push_back({"pinned", one_line(result.pin, kLongestRemark)});
  if (result.current && result.current->policy == PolicyKind::kTolerance) {
    remarks.push_back({"tolerance", describe_tolerance_use(*result.current)});
  }
  const auto& baseline = result.baseline;
  if (baseline && baseline->policy == PolicyKind::kTolerance &&
      (baseline->tolerated() || result.verdict == Verdict::kBaselineDrift)) {
    remarks.push_back({"baseline tolerance", describe_tolerance_use(*baseline)});
  }
  return remarks;
}

std::vector<Remark> pointers_for(const Result& result) {
  std::vector<Remark> remarks;
  const auto add_each = [&](const char* label, std::string Reproduction::*field) {
    for (size_t i = 0; i < std::min(result.sides.size(), kMostSides); ++i) {
      const Reproduction& side = result.sides[i];
      if ((side.*field).empty()) continue;
      // A newline ends a command, so it cannot become a blank as it does in prose.
      const std::string text = replace_all(trim(side.*field), "\n", "\\n");
      remarks.push_back({label + one_line(side.variant, 60), one_line(text, kLongestCommand)});
    }
  };
  add_each("outputs of ", &Reproduction::outputs);
  add_each("reproduce ", &Reproduction::command);
  if (!result.next.empty()) remarks.push_back({"next", one_line(result.next, kLongestCommand)});
  return remarks;
}

SideNames sides_of(const Result& result, const Comparison& comparison) {
  if (result.baseline && &comparison == &*result.baseline) return {"baseline", "reference"};
  if (result.rerun && &comparison == &*result.rerun) return {"reference", "reference, run again"};
  return {"reference", "candidate"};
}

std::vector<std::string> last_lines(std::string_view text, size_t most) {
  constexpr size_t kLongestLine = 300;
  const auto lines = split_lines(text);
  std::vector<std::string> kept;
  for (size_t i = lines.size() - std::min(lines.size(), most); i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    kept.push_back(line.size() <= kLongestLine
                       ? printable(line)
                       : printable(line.substr(0, character_start(line, kLongestLine))) + "…");
  }
  return kept;
}

}  // namespace assay
