// CSV: a table whose fields are its columns. All that stands above the header is one more field.
#include <algorithm>
#include <map>

#include "compare/fields/field_stream.h"
#include "compare/formats/csv_layout.h"
#include "compare/formats/formats.h"
#include "compare/steps/line_feed.h"

namespace assay {
namespace {

constexpr uint64_t kSampleLines = 1000;
constexpr size_t kSampleBytes = 1'000'000;
constexpr size_t kMostColumns = 1'000'000;

bool works_on_lines(const Step& step) {
  return step.kind != StepKind::kDropField && step.kind != StepKind::kJoin && !sorts_rows(step);
}

std::vector<Step> line_steps_of(std::vector<Step> steps) {
  std::erase_if(steps, [](const Step& step) { return !works_on_lines(step); });
  return steps;
}

class CsvReader : public FieldReader {
 public:
  CsvReader(ByteSource& source, const Reading& reading)
      : source_(source),
        reading_(reading),
        normalizer_(line_steps_of(reading.steps), reading.paths) {
    read_sample();
    const uint64_t before_rows = std::max<uint64_t>(layout_.records_above + layout_.has_header, 1);
    records_.emplace(layout_.dialect.separator,
                     layout_.titles.size() == 1 ? std::optional(before_rows) : std::nullopt);
    Lines above;
    feed_.take_lines(layout_.records_above, SIZE_MAX, above);
    keep_above(above);
    feed_.take_lines(layout_.has_header, SIZE_MAX, above);
  }

  bool next_section(Section& section) override {
    part_ = next_part();
    if (part_ == Part::kEnd) skip_rest();
    if (part_ == Part::kAbove)
      section = {
          .key = "above", .fields = {{"(above the header)"}}, .other_titles = {words_above_}};
    if (part_ == Part::kTable)
      section = {
          .key = "table", .fields = columns(), .is_table = true, .other_titles = earlier_titles()};
    return part_ != Part::kEnd;
  }

  void read(size_t count, Rows& rows) override {
    if (part_ == Part::kTable) {
      feed_.take_lines(count, SIZE_MAX, rows.lines);
    } else {
      in_above_.advance_to(in_above_.offset() + offset_after_lines(in_above_.rest(), count),
                           &rows.lines);
    }
    rows.count = rows.lines.count();
  }

  void split(std::string_view row, Cells& cells) const override {
    if (part_ == Part::kAbove) return cells.assign(1, {row, is_decimal_part(row)});
    split_record(row, layout_.dialect, cells);
    const size_t width = layout_.titles.size();
    const size_t found = cells.size();
    while (cells.size() > width && cells.back().text.empty()) cells.pop_back();
    if (cells.size() != width) {
      throw BadOutput(fmt::format(
          "has {}, and the table has {}; a step such as 'drop' can leave out a line that is no row",
          count_of(found, "cell"), count_of(width, "column")));
    }
    // Without a header, "-0,5" may be one number.
    if (!layout_.has_header && cells[0].text == "-0") cells[0].is_string = true;
  }

  void report_steps(StepOutcomes& outcomes) const override {
    auto filter = normalizer_.steps().begin();
    for (size_t i = 0; i < reading_.steps.size(); ++i) {
      if (!works_on_lines(reading_.steps[i])) continue;
      outcomes.touched[i] = filter->lines_touched();
      outcomes.reopened[i] = filter->scope().reopened();
      if (filter->scope().never_closed() && !outcomes.unclosed) outcomes.unclosed = i;
      ++filter;
    }
  }

 private:
  // The reader goes through these in order, and leaves out a part that the file lacks.
  enum class Part {
    kStart,  // no section has been asked for
    kAbove,  // the remarks above the header
    kTable,
    kEnd,
  };

  Part next_part() const {
    if (part_ == Part::kStart && !above_.empty()) return Part::kAbove;
    return part_ < Part::kTable && !layout_.titles.empty() ? Part::kTable : Part::kEnd;
  }

  // Only the end of the file shows whether the scopes of the steps have closed.
  void skip_rest() {
    Lines rest;
    do {
      feed_.take_lines(UINT64_MAX, kBlockBytes, rest);
    } while (!rest.empty());
  }

  // Whether the token may be one half of a number with a decimal comma, as in "-0,5" and "3,05".
  // Such a token must be equal as text.
  static bool is_decimal_part(std::string_view token) {
    return token == "-0" || (token.size() > 1 && token[0] == '0' && !contains(token, "."));
  }

  void read_sample() {
    Lines block;
    while (more_ && start_.count() < kSampleLines &&
           (start_.text().size() < kSampleBytes || start_.count() < 3)) {
      more_ = normalizer_.read(source_, kBlockBytes, block);
      LineCursor(block).advance_to(block.text().size(), &start_);
    }
    Lines sample;
    LineCursor(start_).advance_to(offset_after_lines(start_.text(), kSampleLines), &sample);
    layout_ = find_csv_layout(sample);
    if (layout_.titles.size() > kMostColumns)
      throw BadOutput(fmt::format("the table has more than the limit of {} columns", kMostColumns));
    if (layout_.titles.empty() && (more_ || start_.count() > kSampleLines))
      throw BadOutput(fmt::format("no row of a table ends in its first {} lines", sample.count()));
  }

  bool next_records(Lines& out) {
    if (!start_.empty()) {
      std::swap(out, start_);
      start_ = {};
    } else if (more_) {
      more_ = normalizer_.read(source_, kBlockBytes, out);
    }
    records_->apply(out, !more_);
    return more_;
  }

  // Stores the records above the header with one token in each row, so that the bounds apply to
  // their numbers. An empty row ends each record.
  void keep_above(const Lines& records) {
    Cells cells;
    for (LineCursor cursor(records); !cursor.at_end();) {
      const uint64_t line = cursor.number();
      const std::string_view record = cursor.take_line();
      // This is how Excel is told the separator.
      if (record == std::string("sep=") + layout_.dialect.separator) continue;
      try {
        split_record(record, layout_.dialect, cells);
      } catch (const BadOutput&) {
        cells.assign(1, {record});  // a remark need not be well-formed CSV
      }
      while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
      for (const Cell& cell : cells) {
        if (&cell != &cells.front()) above_.append_line(",", line);
        if (!cell.number().is_number()) words_above_.emplace_back(cell.text);
        if (cell.is_string) above_.append_line(fmt::format("\"{}\"", cell.text), line);
        for (size_t at = 0; !cell.is_string && at < cell.text.size();)
          above_.append_line(next_token(cell.text, at).text, line);
      }
      if (!cells.empty()) above_.append_line("", line);
    }
    in_above_ = LineCursor(above_);
  }

  // A column without a title goes by its place.
  std::vector<Field> columns() const {
    std::vector<Field> fields;
    std::map<std::string_view, size_t> seen;
    for (const std::string& title : layout_.titles) {
      const std::string name = title.empty() ? std::to_string(fields.size() + 1) : title;
      fields.push_back({name, fmt::format("{} {:07}", title, seen[title]++)});
      if (fields.size() <= layout_.second_titles.size())
        fields.back().alias = layout_.second_titles[fields.size() - 1];
    }
    return fields;
  }

  std::vector<std::vector<std::string>> earlier_titles() const {
    std::vector<std::vector<std::string>> by_column;
    for (const std::vector<std::string>& titles : layout_.earlier_titles) {
      by_column.resize(std::max(by_column.size(), titles.size()));
      for (size_t i = 0; i < titles.size(); ++i) by_column[i].push_back(titles[i]);
    }
    return by_column;
  }

  ByteSource& source_;
  const Reading& reading_;
  Normalizer normalizer_;
  bool more_ = true;
  Lines start_;  // read for the sample, and not yet handed on
  CsvLayout layout_;
  std::optional<CsvRecords> records_;
  LineFeed feed_{[this](Lines& out) { return next_records(out); }};
  Lines above_;
  std::vector<std::string> words_above_;
  LineCursor in_above_{above_};
  Part part_ = Part::kStart;
};

}  // namespace

std::unique_ptr<FieldReader> open_csv(ByteSource& source, const Reading& reading) {
  return std::make_unique<CsvReader>(source, reading);
}

}  // namespace assay
