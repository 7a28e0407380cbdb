#include "compare/number_reader.h"

#include "compare/fields/field_stream.h"
#include "compare/fields/not_floats.h"
#include "compare/steps/line_feed.h"

namespace assay {
namespace {

class LogNumbers : public NumberReader {
 public:
  LogNumbers(std::unique_ptr<Input> input, const Reading& reading, BoundsFinder& finder)
      : input_(std::move(input)),
        normalizer_(reading.steps, reading.paths),
        finder_(finder),
        tracker_(finder.table_tracker()) {}

  const OutputNumber* next() override {
    while (!(number_.token = next_token(line_, at_)).is_number()) {
      if (number_.token.kind == Token::Kind::kEnd && !next_line()) return nullptr;
    }
    const Span span = {at_ - number_.token.text.size(), at_};
    const TableCell cell = cells_->at(span.begin);
    number_.line = line_;
    number_.field = cell.field;
    number_.index = cell.index;
    number_.is_in_doubt = cell.possible.size() > 1;
    number_.place = {.row = position_ - 1, .nth = nth_++};
    number_.entry = finder_.entry_for(cell.field, span);
    return &number_;
  }

 private:
  bool next_line() {
    line_ = "";
    at_ = nth_ = 0;
    if (rest_.empty()) {
      feed_.take_block(block_);
      rest_ = block_.text();
      if (rest_.empty()) return false;
      tables_ = tracker_.scan(block_);
    }
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(line_.size() + 1);
    cells_.emplace(tables_, position_, line_);
    finder_.start_line(line_, position_++);
    return true;
  }

  std::unique_ptr<Input> input_;
  Normalizer normalizer_;
  BoundsFinder& finder_;
  TableTracker tracker_;
  LineFeed feed_{[this](Lines& out) { return normalizer_.read(*input_, kBlockBytes, out); }};
  Lines block_;
  std::vector<TableRows> tables_;
  std::optional<RowCells> cells_;
  std::string_view rest_;
  std::string_view line_;
  size_t at_ = 0;
  uint64_t position_ = 0;
  uint64_t nth_ = 0;
  OutputNumber number_;
};

class FieldNumbers : public NumberReader {
 public:
  FieldNumbers(std::unique_ptr<Input> input, const Reading& reading, BoundsFinder& finder)
      : input_(std::move(input)), stream_(*input_, reading), finder_(finder) {}

  const OutputNumber* next() override {
    while (true) {
      if (column_ == entries_.size() && !next_row()) return nullptr;
      const size_t column = columns_[column_];
      number_.field = &section_->fields[column];
      number_.place = {section_->key, number_.index,
                       section_->is_table ? std::string_view(number_.field->group) : ""};
      number_.entry = entries_[column_++];
      number_.imaginary = 0;
      number_.is_in_doubt = false;
      const Element& element = section_->element;
      if (element.is_text()) {
        number_.token = cells_[column].number();
      } else {
        const char* const bytes = rows_.bytes.view().data() + (row_ - 1) * element.width;
        number_.token = element.number(bytes, text_);
        number_.is_in_doubt = are_not_floats(*section_, number_.index, bytes, bytes);
        if (element.kind == Element::Kind::kComplex)
          number_.imaginary = element.complex(bytes).imag();
      }
      number_.is_fill = section_->is_fill(number_.token.value);
      if (number_.token.is_number()) return &number_;
    }
  }

 private:
  bool next_row() {
    constexpr size_t kRowsAtOnce = 1024;
    while (row_ == rows_.count) {
      row_ = rows_.count = 0;
      if (section_) stream_.read(kRowsAtOnce, rows_);
      walk_ = RowWalk(rows_.lines);
      if (rows_.count == 0 && !next_section()) return false;
    }
    if (section_->element.is_text()) stream_.split(walk_, cells_);
    ++row_;
    number_.index = index_++;
    column_ = 0;
    return true;
  }

  bool next_section() {
    section_ = stream_.next();
    entries_.clear();
    column_ = index_ = 0;
    if (!section_) return false;
    const Element& element = section_->element;
    number_.is_complex = element.kind == Element::Kind::kComplex;
    number_.precision = element.significand_bits();
    columns_ = stream_.shown_by_title();
    for (const size_t column : columns_)
      entries_.push_back(finder_.entry_for(section_->fields[column]));
    return true;
  }

  std::unique_ptr<Input> input_;
  FieldStream stream_;
  BoundsFinder& finder_;
  const Section* section_ = nullptr;
  std::vector<size_t> columns_;
  std::vector<std::optional<size_t>> entries_;
  Rows rows_;
  RowWalk walk_{rows_.lines};
  Cells cells_;
  size_t row_ = 0;
  size_t column_ = 0;
  uint64_t index_ = 0;
  std::string text_;
  OutputNumber number_;
};

}  // namespace

std::unique_ptr<NumberReader> read_numbers(ByteSource& source, const Reading& reading,
                                           BoundsFinder& finder) {
  auto input = std::make_unique<Input>(source, reading);
  if (input->format() == Format::kText)
    return std::make_unique<LogNumbers>(std::move(input), reading, finder);
  return std::make_unique<FieldNumbers>(std::move(input), reading, finder);
}

}  // namespace assay
