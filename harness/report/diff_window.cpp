#include "report/diff_window.h"

#include <algorithm>
#include <numeric>

namespace assay {
namespace {

constexpr size_t kLongestDiffRow = 400;

DiffRow row_of(DiffLine line) {
  if (line.text.size() > kLongestDiffRow) line.text = line.text.substr(0, kLongestDiffRow) + "…";
  DiffRow row = {line.sign, line.line, pieces_of(line)};
  for (TextPiece& piece : row.pieces) {
    // A marked tab would look like the blanks that it differs from.
    if (piece.marked) piece.text = replace_all(piece.text, "\t", "\\t");
  }
  // Blanks at the end of a line cannot be seen, and may be all that differs.
  const bool shows_nothing = row.sign != DiffSign::kContext && line.marks.empty();
  for (auto piece = row.pieces.rbegin();
       piece != row.pieces.rend() && (shows_nothing || piece->marked); ++piece) {
    const size_t end = piece->text.find_last_not_of(" \t") + 1;
    piece->text = piece->text.substr(0, end) +
                  replace_all(replace_all(piece->text.substr(end), " ", "·"), "\t", "\\t");
    if (end > 0) break;
  }
  return row;
}

// The line of the first difference, on the side that lines with this sign are numbered by.
uint64_t anchor_for(const DifferencePlace& first, DiffSign sign) {
  const auto& own = sign == DiffSign::kAdded ? first.actual_line : first.expected_line;
  const auto& other = sign == DiffSign::kAdded ? first.expected_line : first.actual_line;
  return own.value_or(other.value_or(first.index.value_or(0)));
}

bool has_marks(const DiffRow& row) { return std::ranges::any_of(row.pieces, &TextPiece::marked); }

}  // namespace

std::string DiffRow::text() const {
  std::string whole;
  for (const TextPiece& piece : pieces) whole += piece.text;
  return whole;
}

DiffWindow window_of(const Comparison& comparison, size_t most) {
  const DifferencePlace first = comparison.first.value_or(DifferencePlace());
  const std::vector<DiffLine>& diff = comparison.diff;
  DiffWindow window;
  if (diff.empty()) {
    const auto add = [&](DiffSign sign, const std::optional<std::string>& text) {
      if (text && most > 0) window.rows.push_back(row_of({sign, anchor_for(first, sign), *text}));
    };
    add(DiffSign::kRemoved, first.expected);
    add(DiffSign::kAdded, first.actual);
    return window;
  }
  std::vector<size_t> kept(diff.size());
  std::iota(kept.begin(), kept.end(), 0);
  std::ranges::stable_sort(kept, {}, [&](size_t i) {
    const uint64_t anchor = anchor_for(first, diff[i].sign);
    const uint64_t distance = std::max(anchor, diff[i].line) - std::min(anchor, diff[i].line);
    return std::pair(distance, diff[i].sign == DiffSign::kContext);
  });
  kept.resize(std::min(most, kept.size()));
  std::ranges::sort(kept);
  for (const size_t i : kept) window.rows.push_back(row_of(diff[i]));
  window.left_out = diff.size() - kept.size();
  return window;
}

std::string carets_under(const DiffRow& row, const DiffWindow& window) {
  const auto carries = [](const DiffRow& other) {
    return other.sign == DiffSign::kAdded && has_marks(other);
  };
  if (row.sign == DiffSign::kRemoved && std::ranges::any_of(window.rows, carries)) return "";
  std::string carets;
  for (const TextPiece& piece : row.pieces) {
    for (const char c : piece.text) {
      const bool continues_character = (c & 0xc0) == 0x80;
      const char blank = c == '\t' ? '\t' : ' ';
      if (!continues_character) carets += piece.marked ? '^' : blank;
    }
  }
  return carets.substr(0, carets.rfind('^') + 1);
}

}  // namespace assay
