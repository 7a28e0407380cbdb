#include "compare/steps/column_names.h"

#include <algorithm>

#include "compare/steps/tables.h"

namespace assay {
namespace {

// Words that are one blank apart, as in "Total Energy   # Atoms".
std::vector<Span> phrases_of(std::string_view line, const std::vector<Span>& words) {
  std::vector<Span> phrases;
  for (const Span& word : words) {
    if (!phrases.empty() && Span{phrases.back().end, word.begin}.of(line) == " ") {
      phrases.back().end = word.end;
    } else {
      phrases.push_back(word);
    }
  }
  return phrases;
}

// Those of `spans`, which are in order, that stand above or below `place`: from `begin` to `end`.
Span in_line_with(Span place, const std::vector<Span>& spans) {
  const auto first =
      std::ranges::partition_point(spans, [&](Span span) { return span.end <= place.begin; });
  const auto last =
      std::ranges::partition_point(spans, [&](Span span) { return span.begin < place.end; });
  return {static_cast<size_t>(first - spans.begin()), static_cast<size_t>(last - spans.begin())};
}

// Whether the row is set under its titles, and several words have one cell to themselves.
bool has_title_with_blank(std::string_view line, const std::vector<Span>& phrases,
                          const std::vector<Span>& cells) {
  bool found = false;
  size_t next_cell = 0;
  for (const Span& phrase : phrases) {
    const Span under = in_line_with(phrase, cells);
    if (under.begin == under.end || under.begin < next_cell) return false;
    next_cell = under.end;
    // A row that is only wider than its titles has cells left after them.
    const bool runs_on = &phrase == &phrases.back() && under.end < cells.size();
    found = found || (under.end == under.begin + 1 && contains(phrase.of(line), " ") && !runs_on);
  }
  return found && phrases.size() > 1;
}

// Two titles may also be just one blank apart, over a row with an empty cell. Only the cells before
// `unmoved` can show that.
bool stand_over_own_cells(std::string_view line, const std::vector<Span>& phrases,
                          const std::vector<Span>& cells, size_t unmoved) {
  for (size_t i = 0; i < cells.size() && cells[i].end <= unmoved; ++i) {
    const Span under = in_line_with(phrases[i], cells);
    if (contains(phrases[i].of(line), " ") &&
        (under.begin != i || under.end == i || (under.end > i + 1 && cells[i + 1].end <= unmoved)))
      return false;
  }
  return true;
}

}  // namespace

std::vector<std::string> column_names(std::string_view title_line, std::string_view row,
                                      const std::vector<Span>& cells, std::string_view mark) {
  std::vector<Span> titles = table_cells(title_line, mark);
  const std::vector<Span> phrases = phrases_of(title_line, titles);
  // After a tab, or a mask that took its blanks, a cell's offset is not where it was shown.
  const size_t unmoved = std::min(row.find(mark), contains(title_line, "\t") ? 0 : row.size());
  if (titles.size() == cells.size()) {
    if (unmoved == row.size() && has_title_with_blank(title_line, phrases, cells)) return {};
  } else if (phrases.size() == cells.size() && cells.size() > 1 &&
             stand_over_own_cells(title_line, phrases, cells, unmoved)) {
    titles = phrases;
  } else {
    return {};
  }
  std::vector<std::string> names;
  names.reserve(titles.size());
  for (const Span& title : titles) names.emplace_back(title.of(title_line));
  return names;
}

}  // namespace assay
