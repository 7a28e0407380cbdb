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
  std::string key;
  std::vector<Field> fields;  // in a table, they pair up by `group`
  Element element;
  std::vector<uint64_t> shape;  // empty for a scalar, and where only reading tells the length
  std::string type_note;        // what else must be the same, such as the names of the dimensions
  std::vector<double> fills;    // the values that stand for a missing one
  std::string unsupported;      // if its elements lie in the file but cannot be read, the message
  bool column_major = false;
  bool is_table = false;       // its rows are lines of the file, in a number that reading tells
  bool is_dataset = false;     // a result in its own right, and not a piece of one
  bool type_is_guess = false;  // the user said what it is, and the file does not

  // For each field, or for none: other names that some of its numbers may have. The bounds of those
  // must hold too.
  std::vector<std::vector<std::string>> other_titles;

  bool is_fill(double value) const { return std::ranges::find(fills, value) != fills.end(); }

  // Equal for sections that can be compared: "float64 (2, 3)".
  std::string description() const;

  uint64_t row_major_index(uint64_t row) const;
};

struct Rows {
  size_t count = 0;
  Buffer bytes;  // of elements that have a width
  Lines lines;   // of text, one stored line for each row
};

struct Cell {
  std::string_view text;   // lies in a Buffer
  bool is_string = false;  // whatever it looks like

  Token number() const { return is_string ? Token{Token::Kind::kWord, text} : whole_number(text); }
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

  // Passes over what is unread of the last. False at the end.
  virtual bool next_section(Section& section) = 0;

  // Replaces `rows` with the next `count`; fewer only at the section's end.
  virtual void read(size_t count, Rows& rows) = 0;

  // One row of text, from any thread.
  virtual void split(std::string_view row, Cells& cells) const;

  // These two are for a section that was read to its end. A flaw makes it unusable, but is only a
  // difference if the other side has none. A doubt means that no tolerance should apply to it.
  virtual std::optional<std::string> flaw() const { return std::nullopt; }
  virtual std::optional<std::string> doubt() const { return std::nullopt; }

  virtual void report_steps(StepOutcomes& /*outcomes*/) const {}
};

// The flaw of an array that ends inside an element.
std::optional<std::string> flaw_of_size(uint64_t bytes, const Element& element);

}  // namespace assay
