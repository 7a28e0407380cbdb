// What every format but plain text looks like to the rest of assay. A new format implements
// FieldReader in one file of formats/, and is listed in formats.cpp.
//
// An output is a series of sections, in the order of their keys. A section has rows, and each row
// has one element of each of its fields: an array is a section of one field, and a table one of
// many. All of it streams, so any number of outputs can be read in step.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "compare/field.h"
#include "compare/fields/element.h"
#include "compare/steps/lines.h"

namespace assay {

struct Section {
  std::string key;            // sections of the two sides pair up by it
  std::vector<Field> fields;  // in a table, they pair up by `group`
  Element element;
  std::vector<uint64_t> shape;  // empty for a scalar, and where only reading tells the length
  std::string type_note;        // what else must be the same, such as the names of the dimensions
  std::vector<double> fills;    // the values that stand for a missing one
  std::string unsupported;      // why its elements cannot be read, if they cannot
  bool column_major = false;
  bool is_table = false;       // its rows are lines of the file, in a number that reading tells
  bool is_dataset = false;     // a result in its own right, and not a piece of one
  bool type_is_guess = false;  // the user said what it is, and the file does not

  // Either empty, or for each field the other names that some of its numbers may have. The bounds
  // of those names must hold too.
  std::vector<std::vector<std::string>> other_titles;

  bool is_fill(double value) const { return std::ranges::find(fills, value) != fills.end(); }

  // The type and the shape, such as "float64 (2, 3)". It is equal for sections that can be
  // compared.
  std::string description() const;

  uint64_t row_major_index(uint64_t row) const;
};

// A block of a section's rows. Binary elements are in `bytes`, and text is in `lines`.
struct Rows {
  size_t count = 0;
  Buffer bytes;  // the elements, one after the other
  Lines lines;   // one stored line for each row
};

struct Cell {
  std::string_view text;   // lies in a Buffer
  bool is_string = false;  // it is no number, even if it looks like one

  Token number() const { return is_string ? Token{Token::Kind::kWord, text} : as_one_number(text); }
};

struct Cells : std::vector<Cell> {
  Buffer storage;
};

// What the steps that work on lines did, by their place in the reading's list.
struct StepOutcomes {
  std::vector<uint64_t> touched;
  std::vector<bool> reopened;
  std::optional<size_t> unclosed;
};

// Every function throws BadOutput if the output is past a limit or not in its format.
class FieldReader {
 public:
  virtual ~FieldReader() = default;

  // Moves to the next section, and skips what is unread of the present one. False at the end.
  virtual bool next_section(Section& section) = 0;

  // Replaces `rows` with the next `count`; fewer only at the section's end.
  virtual void read(size_t count, Rows& rows) = 0;

  // Cuts one row of text into its cells. Any thread may call it.
  virtual void split(std::string_view row, Cells& cells) const;

  // Ask these two once a section has been read to its end. A flaw, such as a last element that is
  // cut short, is a difference if only one side has it, and makes the output unusable if both do. A
  // doubt, such as floats that look like integers, means that no tolerance should apply.
  virtual std::optional<std::string> flaw() const { return std::nullopt; }
  virtual std::optional<std::string> doubt() const { return std::nullopt; }

  virtual void report_steps(StepOutcomes& /*outcomes*/) const {}
};

// The flaw of an array that ends inside an element.
std::optional<std::string> flaw_of_size(uint64_t bytes, const Element& element);

}  // namespace assay
