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

// Whether a value with a blank, such as "12 MB", makes up for an empty cell: each value stands
// under one title, but not under the one that counting gives it.
template <typename Place>
bool has_shifted_value(const std::vector<Place>& titles, const std::vector<Phrase>& values) {
  bool shifted = false;
  size_t next_title = 0;
  for (const Phrase& value : values) {
    const Span above = in_line_with(value, titles);
    if (above.end != above.begin + 1 || above.begin < next_title) return false;
    next_title = above.end;
    shifted = shifted || above.begin != value.cells.begin;
  }
  return shifted;
}

// Two titles may also be just one blank apart, over a row with an empty cell.
bool stand_over_own_cells(const std::vector<Phrase>& titles, const std::vector<CellPlace>& cells) {
  for (size_t i = 0; i < titles.size(); ++i) {
    if (titles[i].has_blank() && in_line_with(titles[i], cells) != Span{i, i + 1}) return false;
  }
  return true;
}

// Which words make up each title. None if that is in doubt.
std::vector<Span> words_of_titles(const TableLayout& layout) {
  const std::vector<Phrase> phrases = phrases_of(layout.titles);
  const std::vector<Phrase> values = phrases_of(layout.cells);
  std::vector<Span> titles;
  if (layout.titles.size() == layout.cells.size()) {
    if (has_title_with_blank(phrases, layout.cells) || has_shifted_value(layout.titles, values))
      return {};
    for (size_t i = 0; i < layout.titles.size(); ++i) titles.push_back({i, i + 1});
  } else if (phrases.size() == layout.cells.size() && phrases.size() > 1 &&
             stand_over_own_cells(phrases, layout.cells) && !has_shifted_value(phrases, values)) {
    for (const Phrase& phrase : phrases) titles.push_back(phrase.cells);
  }
  return titles;
}

// For a row whose layout is lost. Only titles that are spaced alike are sure to be one word each.
std::optional<TableLayout> layout_by_counting(MaskedLine titles) {
  std::optional<TableLayout> layout = layout_of(titles, titles);
  const size_t phrases = layout ? phrases_of(layout->titles).size() : 0;
  return phrases == 1 || (layout && phrases == layout->titles.size()) ? layout : std::nullopt;
}

}  // namespace

std::vector<std::string> column_names(MaskedLine titles, MaskedLine row, size_t cell_count) {
  const std::vector<Span> words = table_cells(titles.stored, kStoredMark);
  if (words.size() < cell_count) return {};
  std::optional<TableLayout> layout = layout_of(titles, row);
  if (!layout && words.size() == cell_count) layout = layout_by_counting(titles);
  if (!layout) return {};
  std::vector<std::string> names;
  for (const Span& title : words_of_titles(*layout))
    names.emplace_back(Span{words[title.begin].begin, words[title.end - 1].end}.of(titles.stored));
  return names;
}

}  // namespace assay
