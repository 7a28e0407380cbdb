// A line of words that may be the titles of a table, and which of them name which cell of a row. A
// wrong name would give a result the bounds of another, or hide it, so there are no names where the
// layout leaves a doubt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/steps/table_line.h"

namespace assay {

// How a heading names the cells of one row.
struct ColumnTitles {
  std::vector<std::string> titles;  // one for each cell, or none
  bool is_aligned = false;          // the titles are spaced as no message would be
  bool stand_over_cells = false;    // each title is over its cell, or between the same tabs
  bool are_flush = false;           // each title starts or ends where its cell does
};

class Heading {
 public:
  Heading(const TableLine& line, std::string_view masked);

  const std::string& text() const { return text_; }

  size_t word_count() const { return words_.size(); }

  // The count of phrases. Words that are one blank apart form one phrase, such as "Total Energy".
  size_t phrase_count() const { return phrases_.size(); }

  // Whether tabs or wide gaps part its words.
  bool is_spaced() const { return is_spaced_; }

  // Whether it reads like "WARNING: dt reduced" or "Writing a checkpoint."
  bool is_sentence() const;

  // Whether the name or glob matches a few words that stand side by side.
  bool mentions(const std::string& name) const;

  // Pairs the heading's words or phrases with the cells of `row`, whose layout is `layout`. There
  // are no titles if the pairing is in doubt.
  ColumnTitles titles_for(const TableLine& row, const std::optional<RowLayout>& layout) const;

  // Whether titles_for() can find titles for so many cells.
  bool may_name(size_t cells) const;

 private:
  std::string_view text_of(Span words) const;

  std::string text_;
  std::string masked_;
  std::vector<Span> words_;
  std::vector<Span> phrases_;  // ranges of indices into words_
  bool is_spaced_ = false;
};

// Whether two stretches of columns have one in common, and whether they start or end together.
constexpr bool share_a_column(Span a, Span b) { return a.begin < b.end && b.begin < a.end; }
constexpr bool share_an_edge(Span a, Span b) { return a.begin == b.begin || a.end == b.end; }

}  // namespace assay
