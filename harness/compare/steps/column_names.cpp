#include "compare/steps/column_names.h"

#include <algorithm>

#include "compare/steps/mask_mark.h"
#include "compare/steps/tables.h"

namespace assay {
namespace {

// Cells that are one blank apart, as in "Total Energy   # Atoms" or "-2.5   12 MB".
struct Phrase {
  Span columns;
  Span cells;  // their places in the line

  bool has_blank() const { return cells.end - cells.begin > 1; }
};

std::vector<Phrase> phrases_of(const std::vector<CellPlace>& places) {
  std::vector<Phrase> phrases;
  for (size_t i = 0; i < places.size(); ++i) {
    if (!places[i].follows_closely) phrases.push_back({places[i].columns, {i, i}});
    phrases.back().columns.end = places[i].columns.end;
    ++phrases.back().cells.end;
  }
  return phrases;
}

// Those of `places` that stand above or below `phrase`: from `begin` to `end`.
template <typename Place>
Span in_line_with(const Phrase& phrase, const std::vector<Place>& places) {
  const auto count_while = [&](auto holds) {
    return static_cast<size_t>(std::ranges::partition_point(places, holds, &Place::columns) -
                               places.begin());
  };
  return {count_while([&](Span span) { return span.end <= phrase.columns.begin; }),
          count_while([&](Span span) { return span.begin < phrase.columns.end; })};
}

// Whether the row is set under its titles, and several words have one cell to themselves.
bool has_title_with_blank(const std::vector<Phrase>& titles, const std::vector<CellPlace>& cells) {
  bool found = false;
  size_t next_cell = 0;
  for (const Phrase& title : titles) {
    const Span under = in_line_with(title, cells);
    if (under.begin == under.end || under.begin < next_cell) return false;
    next_cell = under.end;
    // A row that is only wider than its titles has cells left after them.
    const bool runs_on = &title == &titles.back() && under.end < cells.size();
    found = found || (under.end == under.begin + 1 && title.has_blank() && !runs_on);
  }
  return found && titles.size() > 1;
}

// Whether a value with a blank, such as "12 MB", makes up for an empty cell: the values stand under
// titles of their own, but one not under the title that counting gives it.
template <typename Place>
bool has_shifted_value(const std::vector<Place>& titles, const std::vector<CellPlace>& cells) {
  const auto joins_value = [](const CellPlace& before, const CellPlace& cell) {
    return cell.follows_closely && !(before.is_plain_number && cell.is_plain_number);
  };
  if (std::ranges::adjacent_find(cells, joins_value) == cells.end()) return false;
  bool shifted = false;
  size_t next_title = 0;
  for (const Phrase& value : phrases_of(cells)) {
    const Span above = in_line_with(value, titles);
    // A short value may stand beside a title that is set the other way.
    if (above.begin == above.end && above.begin < titles.size()) continue;
    if (above.end != above.begin + 1 || above.begin < next_title) return false;
    next_title = above.end;
    shifted = shifted || above.begin != value.cells.begin;
  }
  return shifted;
}

// Two titles may also be just one blank apart, over a row with an empty cell. A masked value that
// is too long for its column pushes the row to the right, and its width must not matter.
bool stand_over_own_cells(const std::vector<Phrase>& titles, const std::vector<CellPlace>& cells) {
  const auto beyond = [](size_t column, size_t limit) { return column - std::min(column, limit); };
  size_t most_pushed = 0;
  for (size_t i = 0; i < titles.size(); ++i) {
    const Span title = titles[i].columns;
    const size_t needed = std::max(beyond(cells[i].columns.begin + 1, title.end),
                                   i > 0 ? beyond(cells[i - 1].columns.end, title.begin) : 0);
    const size_t pushed = std::min(needed, most_pushed);
    if (titles[i].has_blank() &&
        in_line_with({{title.begin + pushed, title.end + pushed}}, cells) != Span{i, i + 1})
      return false;
    if (cells[i].is_masked)
      most_pushed = std::max(most_pushed, beyond(cells[i].columns.end, title.end));
  }
  return true;
}

bool words_are_titles(const TableLayout& layout) {
  return !has_title_with_blank(phrases_of(layout.titles), layout.cells) &&
         !has_shifted_value(layout.titles, layout.cells);
}

bool phrases_are_titles(const TableLayout& layout) {
  const std::vector<Phrase> phrases = phrases_of(layout.titles);
  return phrases.size() == layout.cells.size() && phrases.size() > 1 &&
         stand_over_own_cells(phrases, layout.cells) && !has_shifted_value(phrases, layout.cells);
}

// Of a line by itself. None if it is not known what its marks stand for.
std::vector<Phrase> phrases_of(MaskedLine titles) {
  const std::vector<TableLayout> layouts = layouts_of(titles, titles);
  return layouts.empty() ? std::vector<Phrase>() : phrases_of(layouts[0].titles);
}

std::string_view text_of(Span range, const std::vector<Span>& words, MaskedLine line) {
  return Span{words[range.begin].begin, words[range.end - 1].end}.of(line.stored);
}

}  // namespace

std::vector<std::string> column_names(MaskedLine titles, MaskedLine row, size_t cell_count) {
  const std::vector<Span> words = table_cells(titles.stored, kStoredMark);
  if (words.size() < cell_count) return {};
  const std::vector<TableLayout> layouts = layouts_of(titles, row);
  std::vector<std::string> names;
  if (words.size() == cell_count) {
    if (!std::ranges::all_of(layouts, words_are_titles)) return {};
    // Without a layout, only titles that are spaced alike are sure to be one word each.
    const size_t phrases = layouts.empty() ? phrases_of(titles).size() : 1;
    if (phrases != 1 && phrases != words.size()) return {};
    for (const Span& word : words) names.emplace_back(word.of(titles.stored));
  } else if (std::ranges::any_of(layouts, phrases_are_titles)) {
    for (const Phrase& phrase : phrases_of(layouts[0].titles))
      names.emplace_back(text_of(phrase.cells, words, titles));
  }
  return names;
}

std::vector<PossibleTitle> possible_titles(MaskedLine titles, MaskedLine row) {
  constexpr size_t kMostWords = 5;
  const std::vector<Span> words = table_cells(titles.stored, kStoredMark);
  const std::vector<TableLayout> layouts = layouts_of(titles, row);
  const std::vector<Phrase> phrases =
      layouts.empty() ? phrases_of(titles) : phrases_of(layouts[0].titles);
  std::vector<PossibleTitle> found;
  if (phrases.size() < 2) return found;
  for (const Phrase& phrase : phrases) {
    const Span under = layouts.empty() ? Span() : in_line_with(phrase, layouts[0].cells);
    found.push_back({std::string(text_of(phrase.cells, words, titles)), under});
    // Titles may run together. But one wide gap is also found in prose, as after "[INFO]".
    for (size_t first = phrase.cells.begin; first < phrase.cells.end && phrases.size() > 2;
         ++first) {
      for (size_t end = first + 1; end <= std::min(phrase.cells.end, first + kMostWords); ++end)
        found.push_back({std::string(text_of({first, end}, words, titles)), under});
    }
  }
  return found;
}

}  // namespace assay
