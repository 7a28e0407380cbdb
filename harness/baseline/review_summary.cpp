#include "baseline/review_summary.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "report/markdown/markup.h"
#include "report/markdown/section.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestFact = 1000;
constexpr size_t kStateWidth = 10;

// The largest change comes first.
using ReviewGroup = std::vector<const ReviewItem*>;

std::vector<ReviewGroup> groups_of(const std::vector<ReviewItem>& items) {
  std::map<std::tuple<std::string, std::string, Difference, std::vector<ReviewFact>>, size_t>
      places;
  std::vector<ReviewGroup> groups;
  for (const ReviewItem& item : items) {
    const Difference difference = item.comparison ? item.comparison->difference : Difference::kNone;
    const auto [place, added] =
        places.try_emplace({item.state, item.headline, difference, item.shared}, groups.size());
    if (added) groups.emplace_back();
    groups[place->second].push_back(&item);
  }
  for (ReviewGroup& group : groups) {
    std::ranges::stable_sort(group, std::greater(), [](const ReviewItem* item) {
      return item->comparison ? item->comparison->numbers.max_rel : 0;
    });
  }
  return groups;
}

std::string group_title(const ReviewGroup& group) {
  if (group.size() == 1) return whole_name(group.front()->label);
  std::vector<std::string> labels;
  labels.reserve(group.size());
  for (const ReviewItem* item : group) labels.push_back(item->label);
  return fmt::format("{} alike ({})", group.size(), list_some(labels, 3));
}

bool names_its_example(const ReviewGroup& group) {
  return group.size() > 1 && (group.front()->comparison || !group.front()->own.empty());
}

std::string table_text(const ReviewItem& item) {
  return item.comparison ? describe_figures(*item.comparison) : one_line(item.headline, 400);
}

// "stdout:3: 1.5 -> 1.6; would be absorbed by: abs: 0.1".
std::string item_in_brief(const ReviewItem& item) {
  std::vector<std::string> parts;
  if (item.comparison && item.comparison->first) {
    const FirstDifference& first = *item.comparison->first;
    parts.push_back(describe_place(first) + ": " +
                    describe_before_and_after(first.expected.value_or("nothing"),
                                              first.actual.value_or("nothing")));
  }
  if (item.comparison && !item.comparison->note.empty())
    parts.push_back(one_line(item.comparison->note));
  for (const auto& [label, text] : item.own) parts.push_back(label + " " + one_line(text, 300));
  return join(parts, "; ");
}

std::string markdown_facts(const std::vector<ReviewFact>& facts) {
  std::string text;
  for (const auto& [label, fact] : facts) {
    text += fmt::format("- {}: {}\n", markdown_inline(label),
                        markdown_inline(one_line(fact, kLongestFact)));
  }
  return text;
}

std::string markdown_change(const ReviewItem& item, bool named, size_t most_lines) {
  std::string text = named ? "\n**" + markdown_inline(whole_name(item.label)) + "**\n\n" : "";
  if (item.comparison) text += "- " + markdown_inline(describe_figures(*item.comparison)) + "\n";
  if (item.comparison && !item.comparison->note.empty())
    text += "- " + markdown_inline(one_line(item.comparison->note, 600)) + "\n";
  text += markdown_facts(item.own);
  return item.comparison ? text + "\n" + markdown_diff(*item.comparison, most_lines) : text;
}

std::string state_column(const ReviewItem& item, const Palette& palette) {
  const std::string state = padded(item.state, kStateWidth);
  return item.is_fault ? palette.bad(state) : palette.caution(state);
}

}  // namespace

void add_changes(ReviewItem& item, const std::vector<Changed>& changes) {
  for (const auto& [what, before, after] : changes) {
    if (what == "source") {
      item.shared.emplace_back("changed", "the source");
    } else if (what == "build" || what == "run") {
      item.shared.emplace_back("changed", "the " + what + " command");
      item.own.emplace_back(what, describe_before_and_after(before, after));
    } else {
      item.shared.emplace_back("changed " + what, describe_before_and_after(before, after));
    }
  }
}

std::string render_review_table(const std::vector<ReviewItem>& items, const Palette& palette) {
  if (items.size() < 2) return "";
  std::vector<std::string> labels;
  labels.reserve(items.size());
  for (const ReviewItem& item : items) labels.push_back(whole_name(item.label));
  const size_t width = columns_for(labels, {}).label;
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    add_line(text, 2,
             fmt::format("{} {}  {}", state_column(items[i], palette), padded(labels[i], width),
                         table_text(items[i])));
  }
  return text + "\n";
}

std::string render_review_groups(const std::vector<ReviewItem>& items, const Palette& palette) {
  std::string text;
  const auto add_facts = [&](const std::vector<ReviewFact>& facts) {
    for (const auto& [label, fact] : facts)
      add_line(text, 6, printable(label) + ": " + one_line(fact, kLongestFact));
  };
  for (const ReviewGroup& group : groups_of(items)) {
    const ReviewItem& largest = *group.front();
    const bool table_says_all =
        !largest.comparison && largest.shared.empty() && largest.own.empty();
    if (table_says_all && items.size() > 1) continue;
    add_line(text, 2,
             fmt::format("{} {}  {}", state_column(largest, palette),
                         palette.strong(group_title(group)), one_line(largest.headline, 400)));
    add_facts(largest.shared);
    if (names_its_example(group))
      add_line(text, 6, palette.strong(whole_name(largest.label)) + ", as an example:");
    if (largest.comparison) text += render_comparison(*largest.comparison, palette, 6);
    add_facts(largest.own);
    for (size_t i = 1; i < group.size(); ++i) {
      const std::string brief = item_in_brief(*group[i]);
      if (!brief.empty())
        add_line(text, 6, palette.strong(whole_name(group[i]->label)) + "  " + brief);
    }
  }
  return text;
}

std::string render_review_items_markdown(const std::vector<ReviewItem>& items) {
  MarkdownSection table("| baseline | state | change |\n|---|---|---|\n", 12'000);
  for (const ReviewItem& item : items) {
    table.add(fmt::format("| {} | {} | {} |\n", markdown_inline(whole_name(item.label)), item.state,
                          markdown_inline(table_text(item))));
  }
  MarkdownSection groups("", 20'000);
  MarkdownSection others("<details><summary>The other diffs</summary>\n", 12'000);
  for (const ReviewGroup& group : groups_of(items)) {
    const ReviewItem& largest = *group.front();
    groups.add(fmt::format("### {}: {}\n\n- {}\n{}{}\n", markdown_inline(group_title(group)),
                           largest.state, markdown_inline(one_line(largest.headline, 400)),
                           markdown_facts(largest.shared),
                           markdown_change(largest, names_its_example(group), 20)));
    for (size_t i = 1; i < group.size(); ++i) {
      if (group[i]->comparison || !group[i]->own.empty())
        others.add(markdown_change(*group[i], true, 4));
    }
  }
  const std::string details = others.text();
  return (items.size() > 1 ? table.text() : "") + groups.text() + details +
         (details.empty() ? "" : "</details>\n");
}

}  // namespace assay
