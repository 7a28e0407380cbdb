// The fields of one output, as its steps leave them.
#pragma once

#include <functional>
#include <memory>

#include "compare/fields/field_reader.h"
#include "compare/input.h"

namespace assay {

// Walks through rows of text. Line numbers are worked out only when they are asked for.
class RowWalk {
 public:
  explicit RowWalk(const Lines& lines) : text_(lines.text()), cursor_(lines) {}

  std::string_view next() {
    begin_ = end_;
    end_ = text_.find('\n', begin_) + 1;
    return without_newline(text_, {begin_, end_});
  }

  // The line number of the row that next() gave last.
  uint64_t line() {
    cursor_.advance_to(begin_);
    return cursor_.number();
  }

 private:
  std::string_view text_;
  LineCursor cursor_;
  size_t begin_ = 0;
  size_t end_ = 0;
};

// A callback that gets every field, with the index of the step that hides it, if one does.
using FieldObserver = std::function<void(const Section&, const Field&, std::optional<size_t> step)>;

class FieldStream {
 public:
  // `side` goes before the message of any BadOutput.
  FieldStream(Input& input, const Reading& reading, std::string side = "",
              FieldObserver observer = {});

  // The next section that has a field left, or null. It is valid until the next call.
  const Section* next();

  // The indices of the present section's fields that no step hides.
  const std::vector<size_t>& shown() const { return shown_; }

  // Like shown(), but in an order that does not depend on the order of the file's columns.
  std::vector<size_t> shown_by_title() const;

  // Throws UnsupportedField if the section is unsupported.
  void read(size_t count, Rows& rows);

  // Cuts the walk's next row into cells. Any thread may call it.
  void split(RowWalk& walk, Cells& cells) const;

  const FieldReader& reader() const { return *reader_; }

  // What the steps did, once the output has been read. `drop_field` counts fields, not lines.
  StepOutcomes step_outcomes() const;

 private:
  template <class Call>
  auto naming_side(Call call) const;

  std::optional<size_t> step_that_hides(const Field& field) const;
  void sort_rows(size_t step);

  const Reading& reading_;
  std::string side_;
  FieldObserver observer_;
  std::unique_ptr<FieldReader> reader_;
  Section section_;
  std::vector<size_t> shown_;
  std::vector<uint64_t> touched_;
  Lines sorted_;
  std::optional<LineCursor> in_sorted_;
};

// A `sort` with no scope and no `by` is for the rows of a table, and leaves the header where it is.
bool sorts_rows(const Step& step);

}  // namespace assay
