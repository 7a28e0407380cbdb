// A line of words that may be the titles of a table, and which of them name which cell of a row. A
// wrong name would give a result the bounds of another, or hide it, so there are no names where the
// layout leaves a doubt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/steps/table_line.h"

namespace assay {

struct Naming {
  std::vector<std::string> titles;  // one for each cell, or none
  bool is_aligned = false;          // they are set out as no message would be
  bool stand_over_cells = false;    // each over its own, or in the same field between tabs
  bool are_flush = false;           // each starts or ends where its cell does
};

class Heading {
 public:
  Heading(const TableLine& line, std::string_view masked);

  const std::string& text() const { return text_; }

  size_t word_count() const { return words_.size(); }

  // Its words, where those that are one blank apart count as one.
  size_t phrase_count() const { return phrases_.size(); }

  // Whether tabs or wide gaps part its words.
  bool is_spaced() const { return is_spaced_; }

  // Whether it reads like "WARNING: dt reduced" or "Writing a checkpoint."
  bool is_sentence() const;

  // Whether the name or glob matches a few words that stand side by side.
  bool mentions(const std::string& name) const;

  // `layout` is the row's.
  Naming naming_of(const TableLine& row, const std::optional<Layout>& layout) const;

  // Whether naming_of() can find titles for so many cells.
  bool may_name(size_t cells) const;

 private:
  std::string_view text_of(Span words) const;

  std::string text_;
  std::string masked_;
  std::vector<Span> words_;
  std::vector<Span> phrases_;  // of words
  bool is_spaced_ = false;
};

// Whether two stretches of columns have one in common, and whether they start or end together.
constexpr bool share_a_column(Span a, Span b) { return a.begin < b.end && b.begin < a.end; }
constexpr bool share_an_edge(Span a, Span b) { return a.begin == b.begin || a.end == b.end; }

}  // namespace assay
