// Tracks which lines a step's `from` and `until` cover, across the blocks of an output.
//
// The scope is open or closed. A line that matches `from` opens it, and the next line that matches
// `until` closes it. `from` is not tried while the scope is open, so without `until` it opens only
// once. That differs from an entry of `fields`, whose blocks are found in compare/blocks.h.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compare/steps/pattern.h"
#include "model/step.h"

namespace assay {

class ScopeTracker {
 public:
  // Consecutive lines of one block that the scope covers.
  struct Part {
    Span lines;
    bool closes = false;  // the last of them matched `until`
  };

  explicit ScopeTracker(const Scope& scope);

  // What the scope covers of the next block.
  std::vector<Part> parts_of(std::string_view text);

  // Whether the scope opened and its `until` has never matched, so that it covers all the rest.
  bool never_closed() const { return until_ && opened_ && !closed_; }

  // Whether the scope closed, opened again, and is still open.
  bool reopened() const { return closed_ && open_; }

  // Whether further text could still change never_closed().
  bool undecided() const { return until_ && !closed_; }

 private:
  std::optional<Pattern> from_;
  std::optional<Pattern> until_;
  bool open_;
  bool opened_ = false;
  bool closed_ = false;
};

}  // namespace assay
