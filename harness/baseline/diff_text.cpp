#include "baseline/diff_text.h"

#include <algorithm>

#include "baseline/review_summary.h"
#include "model/rule.h"
#include "report/markdown/markup.h"
#include "report/markdown/section.h"
#include "report/wording.h"
#include "store/formats/baseline_yaml.h"
#include "store/formats/comparison_json.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

std::string describe_diff_state(const BaselineDifference& difference) {
  switch (difference.state) {
    case DiffState::kAdded:
      return "there was no baseline";
    case DiffState::kRemoved:
      return "there is no baseline now";
    case DiffState::kChanged:
      return "the outputs differ after normalizing";
    case DiffState::kResaved:
      return "the outputs are the same after normalizing";
    case DiffState::kRepaired:
      return "not compared, since the old one cannot be read: " + difference.problem;
    case DiffState::kUnreadable:
      break;
  }
  return "not compared: " + difference.problem;
}

void add_decision_facts(ReviewItem& item, const Decision& decision, const BaselineKey& key) {
  constexpr size_t kToTheDay = 10;
  item.shared.emplace_back("decision",
                           fmt::format("{} by {} on {}", name_of(decision.action), decision.who,
                                       decision.when.substr(0, kToTheDay)));
  item.shared.emplace_back("why", decision.why);
  if (!decision.rejected.empty()) item.shared.emplace_back("rejected", decision.rejected);
  const auto change = std::ranges::find(decision.changes, key, &BaselineChange::key);
  if (!change->agreed.empty()) item.shared.emplace_back("agreed", join(change->agreed, ", "));
  for (const std::string& pin : change->pinned) item.shared.emplace_back("known to fail", pin);
}

std::vector<ReviewItem> items_of(const BaselineDiff& diff) {
  std::vector<ReviewItem> items;
  for (const BaselineDifference& difference : diff.differences) {
    const BaselineKey& key = difference.key;
    ReviewItem& item = items.emplace_back(ReviewItem{
        .label = label_of(key.benchmark, key.mode) + (key.set == "default" ? "" : " in " + key.set),
        .state = std::string(name_of(difference.state)),
        .headline = describe_diff_state(difference),
        .comparison = difference.comparison ? &*difference.comparison : nullptr,
        .is_fault = difference.state == DiffState::kUnreadable,
        .key = key});
    if (difference.is_hidden_now)
      item.own.emplace_back("warning", "a step that is new since then hides this");
    add_changes(item, difference.changed);
    for (const std::string& id : difference.decisions)
      add_decision_facts(item, *std::ranges::find(diff.decisions, id, &Decision::id), key);
    if (difference.decisions.empty())
      item.shared.emplace_back("warning", "no decision in the log accounts for this");
  }
  return items;
}

std::string describe_diff(const BaselineDiff& diff) {
  const std::string commit = short_commit(diff.commit);
  const std::string revision = diff.commit.starts_with(diff.revision)
                                   ? "commit " + commit
                                   : fmt::format("{} (commit {})", one_line(diff.revision), commit);
  const size_t count = diff.differences.size();
  if (count == 0)
    return fmt::format("no baseline differs from {}; {} compared", revision, diff.same);
  return fmt::format("{} of {} {} from {}; {} since", count,
                     count_of(count + diff.same, "baseline"), count == 1 ? "differs" : "differ",
                     revision, count_of(diff.decisions.size(), "decision"));
}

}  // namespace

std::string render_baseline_diff(const BaselineDiff& diff, const Palette& palette) {
  const std::vector<ReviewItem> items = items_of(diff);
  std::string text = palette.strong(describe_diff(diff)) + (items.empty() ? "\n" : "\n\n") +
                     render_review_table(items, palette) + render_review_groups(items, palette);
  for (const std::string& problem : diff.problems)
    text += palette.caution("warning:") + " " + one_line(problem, 600) + "\n";
  return text;
}

std::string render_baseline_diff_markdown(const BaselineDiff& diff) {
  MarkdownSection problems("", 4000);
  for (const std::string& problem : diff.problems)
    problems.add("- **warning**: " + markdown_inline(one_line(problem, 600)) + "\n");
  return "## Baselines: " + markdown_inline(describe_diff(diff)) + "\n\n" + problems.text() +
         render_review_items_markdown(items_of(diff));
}

Json to_json(const BaselineDiff& diff) {
  Json baselines = Json::array(), decisions = Json::array();
  for (const BaselineDifference& difference : diff.differences) {
    baselines.push_back(
        {{"benchmark", difference.key.benchmark},
         {"mode", difference.key.mode},
         {"set", difference.key.set},
         {"state", name_of(difference.state)},
         {"problem", difference.problem},
         {"changed", change_names_json(difference.changed)},
         {"comparison", difference.comparison ? to_json(*difference.comparison) : Json()},
         {"decisions", difference.decisions}});
  }
  for (const Decision& decision : diff.decisions) decisions.push_back(to_json(decision));
  return {{"revision", diff.revision},
          {"commit", diff.commit},
          {"same", diff.same},
          {"baselines", baselines},
          {"decisions", decisions},
          {"problems", diff.problems},
          {"groups", review_groups_json(items_of(diff))}};
}

}  // namespace assay
