// Follows a scope from block to block.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compare/steps/pattern.h"
#include "model/step.h"

namespace assay {

class ScopeTracker {
 public:
  struct Part {
    Span lines;
    bool closes = false;
  };

  explicit ScopeTracker(const Scope& scope);

  // What the scope covers of the next block.
  std::vector<Part> parts_of(std::string_view text);

  // It opened, and its `until` has never matched: it has swallowed all the rest.
  bool never_closed() const { return until_ && opened_ && !closed_; }

  // It closed once, opened again, and is open still.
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
