#include "fuzz/campaign_text.h"

#include <algorithm>

#include "base/json.h"
#include "base/json_writing.h"
#include "base/text.h"

namespace assay::fuzz {
namespace {

std::string describe_bug(const Bug& bug) {
  return printable(fmt::format("{}: {}{}{}", bug.candidate, bug.signature,
                               bug.cause.empty() ? "" : "; cause " + bug.cause,
                               bug.pass.empty() ? "" : "; pass " + bug.pass));
}

std::string render_finding(const Finding& finding) {
  const auto line = [](const std::string& text) {
    return fmt::format("         {}\n", printable(text));
  };
  std::string text =
      fmt::format("{:>5}  {}{}{}\n", finding.seeds.size(), describe_bug(finding.bug),
                  finding.is_pinned ? " (pinned)" : "", finding.is_new ? "" : " (found before)");
  text += line(finding.folder.string());
  if (finding.reduction) text += line(describe(*finding.reduction));
  if (!finding.why_not_reduced.empty()) text += line("not reduced: " + finding.why_not_reduced);
  return text;
}

Json finding_json(const Finding& finding) {
  return {{"signature", finding.bug.signature},
          {"candidate", finding.bug.candidate},
          {"cause", text_or_null(finding.bug.cause)},
          {"pass", text_or_null(finding.bug.pass)},
          {"seeds", finding.seeds},
          {"folder", finding.folder.string()},
          {"pinned", finding.is_pinned},
          {"new", finding.is_new},
          {"reduced", finding.reduction ? to_json(*finding.reduction) : Json()}};
}

}  // namespace

std::string render_start(const Plan& plan, const std::string& rule, int first_seed) {
  std::vector<std::string> candidates;
  std::string left_out;
  for (const Side& side : plan.candidates()) {
    if (side.unavailable) {
      left_out += fmt::format("{} is left out: {}\n", side.variant.name, *side.unavailable);
    } else {
      candidates.push_back(side.variant.name);
    }
  }
  return printable(fmt::format("{} from the seed {}: {} against {}\n{}", rule, first_seed,
                               join(candidates, ", "), plan.reference().variant.name, left_out));
}

std::string render_new_finding(const Finding& finding) {
  return fmt::format("  seed {}  {}\n", finding.example.value_or(Occurrence()).seed,
                     describe_bug(finding.bug));
}

std::string describe_counts(const CampaignOutcome& outcome, size_t findings) {
  return fmt::format("{}, {:.3g} a second; {} discarded; {}", count_of(outcome.tried, "seed"),
                     static_cast<double>(outcome.tried) / std::max(outcome.seconds, 1e-3),
                     outcome.discarded, count_of(findings, "finding"));
}

std::string render_outcome(const CampaignOutcome& outcome) {
  constexpr size_t kMostReasons = 5;
  std::string text = "\n";
  for (const Finding& finding : outcome.findings) text += render_finding(finding);
  std::vector<std::pair<std::string, uint64_t>> reasons(outcome.discarded_for.begin(),
                                                        outcome.discarded_for.end());
  std::ranges::stable_sort(reasons, std::greater(), [](auto& reason) { return reason.second; });
  reasons.resize(std::min(reasons.size(), kMostReasons));
  for (const auto& [reason, count] : reasons)
    text += fmt::format("{:>5}  discarded, {}\n", count, printable(reason));
  return text + (text.size() > 1 ? "\n" : "") + describe_counts(outcome, outcome.findings.size()) +
         "\n";
}

Json to_json(const CampaignOutcome& outcome) {
  return {{"seed", outcome.first_seed},
          {"tried", outcome.tried},
          {"discarded", outcome.discarded},
          {"discarded_for", outcome.discarded_for},
          {"unavailable", outcome.unavailable},
          {"seconds", outcome.seconds},
          {"status", status_of(outcome)},
          {"findings", json_list(outcome.findings, finding_json)}};
}

}  // namespace assay::fuzz
