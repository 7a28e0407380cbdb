#include "compare/steps/heading.h"

#include <algorithm>

#include "base/glob.h"

namespace assay {
namespace {

// Whether no cell stands under another's title in place of its own, and each title that holds a
// blank stands over its cell. Short values may stand beside a title that is set the other way.
bool titles_fit_cells(const std::vector<Span>& titles, const std::vector<Span>& words,
                      const std::vector<CellPlace>& cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    const Span cell = cells[i].columns;
    if (cells[i].is_masked || share_a_column(cell, titles[i])) continue;
    const auto above =
        std::ranges::partition_point(titles, [&](Span title) { return title.end <= cell.begin; });
    if (words[i].end - words[i].begin > 1 || (above != titles.end() && above->begin < cell.end))
      return false;
  }
  return true;
}

// A masked value that is too long for its column, such as a host's name, pushes the rest of the row
// to the right. Its width must not decide whether the table has names.
bool titles_fit_pushed_cells(const std::vector<Span>& titles, const std::vector<Span>& words,
                             std::vector<CellPlace> cells) {
  constexpr size_t kFurthest = 256;
  size_t wide = 0;
  while (wide < cells.size() &&
         !(cells[wide].is_masked && cells[wide].columns.end > titles[wide].end))
    ++wide;
  const size_t excess = wide < cells.size() ? cells[wide].columns.end - titles[wide].end : 0;
  for (size_t pulled = 0; !titles_fit_cells(titles, words, cells); ++pulled) {
    if (pulled == std::min(excess, kFurthest)) return false;
    for (size_t i = wide + 1; i < cells.size(); ++i)
      cells[i].columns = {cells[i].columns.begin - 1, cells[i].columns.end - 1};
  }
  return true;
}

// "12 MB" in a row whose other cells lie further apart is one value. Counted as two cells, it could
// make up for an empty one.
bool has_value_with_blank(const TableLine& row, const std::vector<CellPlace>& cells) {
  bool has_unit = false;
  bool has_gap = false;
  for (size_t i = 1; i < cells.size(); ++i) {
    has_gap = has_gap || !cells[i].follows_closely;
    has_unit = has_unit || (cells[i].follows_closely && is_figure(row.kinds[i - 1]) &&
                            row.kinds[i] == CellKind::kWord);
  }
  return has_unit && has_gap;
}

}  // namespace

Heading::Heading(const TableLine& line, std::string_view masked)
    : text_(line.stored), masked_(masked), words_(line.cells) {
  size_t first = 0;
  // Titles are often written as a comment.
  if (words_[0].of(text_).starts_with('#') || words_[0].of(text_) == "%") {
    text_[words_[0].begin++] = ' ';
    first = words_[0].begin == words_[0].end;
    words_.erase(words_.begin(), words_.begin() + static_cast<ptrdiff_t>(first));
  }
  const std::optional<RowLayout> layout = masked.empty() ? std::nullopt : layout_of(text_, masked_);
  const auto follows_closely = [&](size_t word) {
    if (layout) return layout->cells[word].follows_closely;
    return Span{words_[word - 1].end, words_[word].begin}.of(text_) == " ";
  };
  size_t lettered_phrases = 0;
  bool is_lettered = false;
  for (size_t i = 0; i < words_.size(); ++i) {
    if (i == 0 || !follows_closely(i)) {
      phrases_.push_back({i, i});
      is_lettered = false;
    }
    ++phrases_.back().end;
    if (line.kinds[first + i] != CellKind::kWord) continue;
    lettered_phrases += !is_lettered;
    is_lettered = true;
  }
  is_spaced_ = lettered_phrases > 1;
}

std::string_view Heading::text_of(Span words) const {
  return Span{words_[words.begin].begin, words_[words.end - 1].end}.of(text_);
}

bool Heading::is_sentence() const {
  const auto is_tag = [&](Span span) {
    const std::string_view word = span.of(text_);
    return word.ends_with(':') || (word.starts_with('[') && word.ends_with(']'));
  };
  if (is_tag(words_.front()) && !is_tag(words_.back())) return true;
  return !is_spaced_ && contains(".!", trim(text_).substr(trim(text_).size() - 1));
}

bool Heading::mentions(const std::string& name) const {
  constexpr size_t kMostWords = 5;
  const bool is_plain = name.find_first_of("*?[\\") == std::string::npos;
  if (name.empty() || (is_plain && !contains(text_, name))) return false;
  for (const Span& phrase : phrases_) {
    for (size_t begin = phrase.begin; begin < phrase.end; ++begin) {
      for (size_t end = begin + 1; end <= std::min(phrase.end, begin + kMostWords); ++end) {
        if (name_matches(name, std::string(text_of({begin, end})))) return true;
      }
    }
  }
  return false;
}

bool Heading::may_name(size_t cells) const {
  return cells == words_.size() || (cells == phrases_.size() && cells > 1);
}

ColumnTitles Heading::titles_for(const TableLine& row,
                                 const std::optional<RowLayout>& layout) const {
  const size_t count = row.cells.size();
  if (!may_name(count)) return {};
  std::vector<Span> titles = phrases_;
  if (count == words_.size()) {
    titles.clear();
    for (size_t i = 0; i < count; ++i) titles.push_back({i, i + 1});
  }
  // The frame of a banner, as in "*** restart ***", is no title.
  const auto is_frame = [&](Span title) {
    const std::string_view text = text_of(title);
    return text.size() > 1 && text.find_first_not_of("*=-#<>!~+") == std::string_view::npos;
  };
  if (is_frame(titles.front()) && is_frame(titles.back()) &&
      row.kinds.back() != CellKind::kPunctuation)
    return {};
  const bool are_spaced_alike =
      count == words_.size() && (phrases_.size() == 1 || phrases_.size() == count);
  // A marker after a value, such as "*", makes no column of a title's second word.
  for (size_t i = 0; i < count && !are_spaced_alike; ++i) {
    if (row.kinds[i] == CellKind::kPunctuation && row.cells[i].of(row.stored) != text_of(titles[i]))
      return {};
  }
  bool is_sure = are_spaced_alike && !(layout && has_value_with_blank(row, layout->cells));

  ColumnTitles naming;
  const std::optional<RowLayout> own = layout ? layout_of(text_, masked_) : std::nullopt;
  if (own && (own->has_tabs || layout->has_tabs)) {
    // Nothing tells how wide a tab was meant to be, so the two lines must be parted alike.
    naming.stand_over_cells =
        std::ranges::equal(titles, layout->cells, [&](Span title, const CellPlace& cell) {
          return own->cells[title.begin].follows_closely == cell.follows_closely;
        });
    is_sure = is_sure || naming.stand_over_cells;
  } else if (own) {
    std::vector<Span> columns;
    columns.reserve(count);
    for (const Span& title : titles)
      columns.push_back(
          {own->cells[title.begin].columns.begin, own->cells[title.end - 1].columns.end});
    const auto each_title = [&](bool (*goes_with)(Span, Span)) {
      return std::ranges::equal(columns, layout->cells, [&](Span title, const CellPlace& cell) {
        return cell.is_masked || goes_with(title, cell.columns);
      });
    };
    naming.stand_over_cells = each_title(share_a_column);
    naming.are_flush = each_title(share_an_edge);
    is_sure = is_sure || titles_fit_pushed_cells(columns, titles, layout->cells);
  }
  if (!is_sure) return {};
  naming.is_aligned = is_spaced_ && (are_spaced_alike || naming.stand_over_cells);
  for (const Span& title : titles) naming.titles.emplace_back(text_of(title));
  return naming;
}

}  // namespace assay
