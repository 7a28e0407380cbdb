#include "report/terminal/run_view.h"

#include <algorithm>

#include "model/signature.h"
#include "report/terminal/grid.h"
#include "report/terminal/groups.h"
#include "report/terminal/layout.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kModesInSmallRun = 30;
constexpr size_t kResultsInSmallRun = 200;
constexpr size_t kMostLinesOfOneCause = 4;

// Limits for a large run. Lines are counted for each verdict apart, so that a flood of drift cannot
// hide a mismatch.
constexpr size_t kMostWithEvidence = 5;
constexpr size_t kMostLines = 40;
constexpr size_t kMostCauses = 8;
constexpr size_t kMostTexts = 3;

// Whether the result has a reason but no evidence, so that many alike need only one line.
bool has_only_a_cause(const Result& result) {
  return result.verdict == Verdict::kError || result.verdict == Verdict::kSkipped;
}

std::pair<Verdict, std::string> cause_of(const Result& result) {
  return {result.verdict, signature_of(result).value_or(result.reason)};
}

// A text that is equal for two results of one mode with the same evidence, as when the reference is
// at fault. Empty if there is no evidence.
std::string evidence_key(const Result& result) {
  const Comparison* evidence = result.evidence();
  if (!evidence && result.log.empty() && result.suggestion.empty()) return "";
  return fmt::format("{}\n{}\n{}\n{}{}", title_of(result, false), name_of(result.verdict),
                     result.log, result.suggestion,
                     evidence ? render_comparison(*evidence, Palette(), 0) : "");
}

}  // namespace

RunView::RunView(const std::vector<std::string>& labels, const std::vector<std::string>& candidates,
                 Palette palette)
    : columns_(columns_for(labels, candidates)),
      palette_(palette),
      has_grid_(candidates.size() > 1),
      is_large_(labels.size() > kModesInSmallRun ||
                labels.size() * candidates.size() > kResultsInSmallRun) {}

std::string RunView::add(std::span<const Result> results) {
  for (const Result& result : results) {
    if (has_only_a_cause(result)) ++causes_[cause_of(result)];
  }
  std::string text;
  for (const Result& result : results) {
    if (!deserves_a_line(result)) {
      add_to_digest(result, false);
      continue;
    }
    shown_.insert(result.name());
    if (needs_evidence(result) && !has_only_a_cause(result)) ++causes_[cause_of(result)];
    Result shown = result;
    if (!suggestions_shown_.insert(result.suggestion).second) shown.suggestion.clear();
    text += is_brief() ? show_briefly(shown) : render_result(shown, columns_, palette_);
  }
  return text;
}

bool RunView::deserves_a_line(const Result& result) const {
  if (has_only_a_cause(result))
    return !is_brief() && causes_.at(cause_of(result)) <= kMostLinesOfOneCause;
  if (!is_brief()) return true;
  if (!is_large_) {
    return needs_evidence(result) || result.timing ||
           std::ranges::any_of(caveats_of(result), [](const Remark& remark) {
             return remark.kind != RemarkKind::kWarning;
           });
  }
  const auto found = lines_.find(verdict_word(result));
  const size_t lines = found == lines_.end() ? 0 : found->second;
  if (is_slower(result)) return lines < kMostLines;
  if (!needs_evidence(result) || verdict_word(result) == name_of(Verdict::kNoBaseline))
    return false;
  // Differences with one signature may still have little in common.
  return lines < kMostWithEvidence && (result.evidence() || !causes_.contains(cause_of(result)));
}

std::string RunView::show_briefly(const Result& result) {
  if (++lines_[verdict_word(result)] > kMostWithEvidence && is_large_) {
    add_to_digest(result, false);
    return render_result_line(result, columns_, palette_);
  }
  // A warning may explain a failure, so it stands there the first time.
  Result shown = result, rest = result;
  shown.warnings.clear();
  rest.warnings.clear();
  for (const Warning& warning : result.warnings) {
    const bool is_first =
        needs_evidence(result) && warnings_shown_.emplace(warning.kind, warning.message).second;
    (is_first ? shown : rest).warnings.push_back(warning);
  }
  add_to_digest(rest, true);

  const std::string evidence = evidence_key(result);
  if (evidence.empty() || evidence != last_evidence_) {
    last_evidence_ = evidence;
    last_candidate_ = result.candidate.value_or("");
    return render_result(shown, columns_, palette_);
  }
  return render_result_line(shown, columns_, palette_) +
         render_repeated_evidence(shown, last_candidate_, palette_, 6);
}

void RunView::add_to_digest(const Result& result, bool warnings_only) {
  for (const Remark& remark : caveats_of(result)) {
    if (!warnings_only || remark.kind == RemarkKind::kWarning)
      remarks_.add(remark, title_of(result, has_grid_));
  }
}

std::string RunView::render_unshown(const Report& report) const {
  Digest skips;
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::kSkipped && !shown_.contains(result.name()))
      skips.add({"", describe_outcome(result)}, title_of(result, has_grid_));
  }
  std::string text;
  for (const DigestEntry& entry : skips.entries(is_large_ ? kMostCauses : SIZE_MAX)) {
    add_line(text, 2,
             fmt::format("{}  {}: {}",
                         verdict_column(name_of(Verdict::kSkipped), Grade::kSkipped, palette_),
                         describe_subjects(entry), describe_remark(entry)));
  }
  for (const DigestEntry& entry : remarks_.entries(is_large_ ? kMostTexts : SIZE_MAX)) {
    const bool warns = entry.remark.kind == RemarkKind::kWarning;
    const std::string lead = entry.remark.label + ":";
    add_line(
        text, 2,
        (warns ? palette_.caution(lead) : palette_.faint(lead)) + " " + describe_remark(entry));
    add_line(text, 6, palette_.faint("in " + describe_subjects(entry)));
  }
  return text;
}

std::string RunView::finish(const Report& report, Groups groups) {
  std::string text = has_grid_ ? render_grid(report, is_large_, palette_) : "";
  const std::string unshown = render_unshown(report);
  if (!unshown.empty() && is_brief()) text += "\n";
  text += unshown;
  if (groups == Groups::kAtTheEnd) {
    const bool has_shown_all = std::ranges::all_of(report.results, [&](const Result& result) {
      return !needs_evidence(result) || shown_.contains(result.name());
    });
    const std::string lines = render_groups(report, {true, has_shown_all && !is_large_}, palette_);
    if (!lines.empty()) text += "\n" + lines;
  }
  // The heading has left a blank line already.
  if (shown_.empty() && text.starts_with('\n')) text.erase(0, 1);
  const bool is_empty = shown_.empty() && text.empty() && is_brief();
  text += render_summary(report, palette_).substr(is_empty ? 1 : 0);
  if (is_large_ && report.unstored.empty())
    add_line(text, 0, palette_.faint("every result: " + report_command(report)));
  return text;
}

}  // namespace assay
