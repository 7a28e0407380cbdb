#include "baseline/review_summary.h"

#include <algorithm>

#include "base/json_writing.h"
#include "model/groups.h"
#include "model/signature.h"
#include "report/markdown/markup.h"
#include "report/markdown/section.h"
#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kLongestFact = 1000;
constexpr size_t kStateWidth = 10;

struct ReviewGroup {
  std::string signature;                 // or else the headline
  std::vector<const ReviewItem*> items;  // the largest change comes first

  const ReviewItem& example() const { return *items.front(); }
  bool is_one_replacement() const {
    return std::ranges::all_of(items, [&](const ReviewItem* item) {
      return item->comparison && item->comparison->replacement &&
             item->comparison->replacement == example().comparison->replacement;
    });
  }
};

std::vector<ReviewGroup> groups_of(const std::vector<ReviewItem>& items) {
  std::vector<const Comparison*> comparisons;
  for (const ReviewItem& item : items) {
    if (item.comparison) comparisons.push_back(item.comparison);
  }
  const std::vector<std::string> signatures = drift_signatures(comparisons);
  auto signature = signatures.begin();
  std::vector<std::pair<std::string, std::string>> keys;
  keys.reserve(items.size());
  for (const ReviewItem& item : items)
    keys.emplace_back(item.state, item.comparison ? *signature++ : one_line(item.headline, 400));
  std::vector<ReviewGroup> groups;
  for (const std::vector<size_t>& members : indices_by_key(keys)) {
    ReviewGroup& group = groups.emplace_back(ReviewGroup{keys[members.front()].second});
    for (const size_t i : members) group.items.push_back(&items[i]);
    std::ranges::stable_sort(group.items, std::greater(), [](const ReviewItem* item) {
      return item->comparison ? item->comparison->numbers.max_rel : 0;
    });
  }
  std::ranges::stable_sort(groups, std::greater(), [](auto& group) { return group.items.size(); });
  return groups;
}

std::string title_of_items(const std::vector<const ReviewItem*>& items) {
  if (items.size() == 1) return display_name(items.front()->label);
  std::vector<std::string> labels;
  labels.reserve(items.size());
  for (const ReviewItem* item : items) labels.push_back(item->label);
  std::ranges::sort(labels, name_less);
  return fmt::format("{} baselines ({})", items.size(), list_some(labels, 3));
}

// The group's shared facts, each once. A fact that only some items have names those items.
std::vector<ReviewFact> shared_facts(const ReviewGroup& group) {
  std::vector<ReviewFact> all;
  std::vector<const ReviewItem*> owners;
  for (const ReviewItem* item : group.items) {
    all.insert(all.end(), item->shared.begin(), item->shared.end());
    owners.resize(all.size(), item);
  }
  std::vector<ReviewFact> facts;
  for (const std::vector<size_t>& places : indices_by_key(all)) {
    std::vector<const ReviewItem*> having;
    for (const size_t place : places) {
      if (having.empty() || having.back() != owners[place]) having.push_back(owners[place]);
    }
    ReviewFact& fact = facts.emplace_back(all[places.front()]);
    if (having.size() < group.items.size()) fact.first += ", in " + title_of_items(having);
  }
  return facts;
}

bool names_its_example(const ReviewGroup& group) {
  return group.items.size() > 1 && (group.example().comparison || !group.example().own.empty());
}

// The table's last column: the group's signature, or for a single item its figures.
std::string table_text(const ReviewGroup& group) {
  const Comparison* const comparison = group.example().comparison;
  const bool is_told = !comparison || group.items.size() > 1 ||
                       (comparison->replacement && !comparison->replacement->is_number);
  return is_told ? group.signature : describe_figures(*comparison);
}

// Whether the item has something to say that the group's example and signature do not.
bool adds_to(const ReviewGroup& group, const ReviewItem& item, bool is_one_replacement) {
  return &item != &group.example() && (is_one_replacement ? item.own != group.example().own
                                                          : item.comparison || !item.own.empty());
}

// "stdout:3: 1.5 -> 1.6; would be absorbed by: abs: 0.1".
std::string item_in_brief(const ReviewItem& item) {
  std::vector<std::string> parts;
  if (item.comparison && item.comparison->first) {
    const DifferencePlace& first = *item.comparison->first;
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
  std::string text = named ? "\n**" + markdown_inline(display_name(item.label)) + "**\n\n" : "";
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

void add_changes(ReviewItem& item, const std::vector<ProvenanceChange>& changes) {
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

Json review_groups_json(const std::vector<ReviewItem>& items) {
  return json_list(groups_of(items), [](const ReviewGroup& group) {
    return Json{{"signature", as_signature(group.signature)},
                {"state", group.example().state},
                {"count", group.items.size()},
                {"results", json_list(group.items, [](const ReviewItem* item) {
                   return Json{{"benchmark", item->key.benchmark},
                               {"mode", item->key.mode},
                               {"set", item->key.set}};
                 })}};
  });
}

std::string render_review_table(const std::vector<ReviewItem>& items, const Palette& palette) {
  if (items.size() < 2) return "";
  const std::vector<ReviewGroup> groups = groups_of(items);
  std::vector<std::string> titles;
  titles.reserve(groups.size());
  for (const ReviewGroup& group : groups) titles.push_back(title_of_items(group.items));
  const size_t width = columns_for(titles, {}).label;
  std::string text;
  for (size_t i = 0; i < groups.size(); ++i) {
    add_line(text, 2,
             fmt::format("{} {}  {}", state_column(groups[i].example(), palette),
                         padded(titles[i], width), table_text(groups[i])));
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
    const ReviewItem& example = group.example();
    const bool table_says_all =
        !example.comparison && example.shared.empty() && example.own.empty();
    if (table_says_all && items.size() > 1) continue;
    add_line(
        text, 2,
        fmt::format("{} {}  {}", state_column(example, palette),
                    palette.strong(title_of_items(group.items)), one_line(example.headline, 400)));
    add_facts(shared_facts(group));
    if (names_its_example(group))
      add_line(text, 6, palette.strong(display_name(example.label)) + ", as an example:");
    if (example.comparison) text += render_comparison(*example.comparison, palette, 6);
    add_facts(example.own);
    const bool is_one_replacement = group.is_one_replacement();
    for (const ReviewItem* item : group.items) {
      if (adds_to(group, *item, is_one_replacement))
        add_line(text, 6, palette.strong(display_name(item->label)) + "  " + item_in_brief(*item));
    }
  }
  return text;
}

std::string render_review_items_markdown(const std::vector<ReviewItem>& items) {
  MarkdownSection table("| baseline | state | change |\n|---|---|---|\n", 12'000);
  MarkdownSection groups("", 20'000);
  MarkdownSection others("<details><summary>The other diffs</summary>\n", 12'000);
  for (const ReviewGroup& group : groups_of(items)) {
    const ReviewItem& example = group.example();
    const std::string title = markdown_inline(title_of_items(group.items));
    table.add(
        fmt::format("| {} | {} | {} |\n", title, example.state, markdown_inline(table_text(group))),
        group.items.size());
    groups.add(fmt::format("### {}: {}\n\n- {}\n{}{}\n", title, example.state,
                           markdown_inline(one_line(example.headline, 400)),
                           markdown_facts(shared_facts(group)),
                           markdown_change(example, names_its_example(group), 20)),
               group.items.size());
    const bool is_one_replacement = group.is_one_replacement();
    for (const ReviewItem* item : group.items) {
      if (adds_to(group, *item, is_one_replacement)) others.add(markdown_change(*item, true, 4));
    }
  }
  const std::string details = others.text();
  return (items.size() > 1 ? table.text() : "") + groups.text() + details +
         (details.empty() ? "" : "</details>\n");
}

}  // namespace assay
