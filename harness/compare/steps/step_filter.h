// One step, applied to one output block by block.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "compare/steps/lines.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/scope.h"
#include "compare/steps/tables.h"
#include "model/step.h"

namespace assay {

// What a step hid of one line.
struct Hidden {
  size_t step = 0;        // its place in the list
  uint64_t line = 0;      // in the raw file
  std::string_view text;  // readable, as the earlier steps left it
  bool dropped = false;
  std::vector<Span> masked;         // for a mask, with the blanks on both sides
  std::vector<size_t> left_behind;  // the size of what now stands in the place of each
};

using HiddenObserver = std::function<void(const Hidden&)>;

// The most text that `sort`, `join`, `last` or `rename` will hold.
inline constexpr size_t kHeldTextLimit = 256'000'000;

class StepFilter {
 public:
  StepFilter(const Step& step, size_t index, HiddenObserver observer);

  // Changes `lines`, using `scratch` as it likes. Throws BadOutput past kHeldTextLimit.
  void apply(Lines& lines, Lines& scratch, bool last);

  uint64_t lines_touched() const { return touched_; }
  const ScopeTracker& scope() const { return scope_; }

 private:
  class Editor;

  struct HeldLine {
    std::string text;
    uint64_t number = 0;
    std::string masked;

    size_t size() const { return text.size() + masked.size(); }
  };

  void drop(Editor& editor, std::string_view text);
  void keep(Editor& editor, std::string_view text);
  void edit_matches(Editor& editor, std::string_view text);
  void drop_field(Editor& editor, std::string_view text);
  void keep_last(Editor& editor, std::string_view text, bool last);
  void gather(Editor& editor, std::string_view text, bool last);
  void replace_with_marks(Editor& editor, Span line, const ReadableLine& readable,
                          std::vector<Span> spans);
  void rename_or_remove(Editor& editor, Span line, const ReadableLine& readable,
                        std::vector<Span> spans);
  std::string mark_for(std::string_view name);
  void require_room(size_t bytes) const;
  void drop_with_following(Editor& editor, std::string_view text, size_t begin, uint64_t count);
  void remove(Editor& editor, Span lines);
  void release_sorted(Editor& editor);
  void release_joined(Editor& editor);

  StepKind kind_;
  uint64_t following_;
  size_t index_;
  HiddenObserver observer_;
  std::optional<Pattern> pattern_;
  ScopeTracker scope_;
  uint64_t touched_ = 0;
  uint64_t still_to_drop_ = 0;   // of `following`, from the last block
  Lines gathered_;               // to be sorted or joined
  bool forgets_masked_ = false;  // gathered_ has passed kMostMasked
  size_t last_;                  // the step's `last`
  std::deque<HeldLine> latest_;  // the lines that `last` may yet keep
  size_t latest_bytes_ = 0;
  std::map<std::string, uint64_t, std::less<>> names_;  // that `rename` has met in this scope
  size_t names_bytes_ = 0;
  std::string field_;
  std::optional<TableTracker> tables_;
};

}  // namespace assay
