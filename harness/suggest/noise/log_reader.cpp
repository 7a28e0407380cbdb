#include "suggest/noise/log_reader.h"

#include <algorithm>
#include <utility>

#include "suggest/noise/words.h"

namespace assay {
namespace {

size_t leading_blanks(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

size_t overlap_of(Span a, Span b) {
  const size_t begin = std::max(a.begin, b.begin);
  return std::max(std::min(a.end, b.end), begin) - begin;
}

std::vector<Span> blank_separated_cells(std::string_view line) {
  static const Pattern cell(R"([^\s|,#][^\s|,]*)");
  return cell.captures(line);
}

// A title may hold single blanks: "Avg time".
std::vector<Span> widely_separated_cells(std::string_view line) {
  static const Pattern cell(R"([^\s|,#][^\s|,]*(?: [^\s|,]+)*)");
  return cell.captures(line);
}

// A unit in brackets belongs to the word before it: "N Time (s) Error".
std::vector<Span> word_cells(std::string_view line) {
  static const Pattern cell(R"([^\s|,#][^\s|,]*(?: [(\[][^\s|,]+)?)");
  return cell.captures(line);
}

bool is_lone_value(std::string_view line, const std::vector<LineValue>& values) {
  if (values.size() != 1 || !values[0].is_number()) return false;
  const LineValue& value = values[0];
  return trim(line) == Span{value.span.begin, value.span.end + value.unit_size}.of(line);
}

}  // namespace

void LogReader::mark_shares(Header& header) {
  // Beside times, a column of percentages holds their shares.
  const bool timed = std::ranges::any_of(
      header, [](const Column& column) { return column.meaning.noise == NoiseKind::kTime; });
  for (Column& column : header) {
    if (timed && column.meaning.is_unknown() && column.title.starts_with('%')) {
      column.meaning.noise = NoiseKind::kTime;
    }
  }
}

LogReader::Header LogReader::header_of(std::string_view line, const std::vector<Span>& cells) {
  Header header;
  for (const Span& cell : cells) {
    header.push_back({cell, std::string(cell.of(line)), meaning_of_heading(cell.of(line))});
  }
  // Beside the names of timers, "Total" and "Avg" are times.
  const bool names_timers = !header.empty() && phrase_of(header[0].title).starts_with("timer");
  for (Column& column : header) {
    if (names_timers && column.meaning.is_unknown() && is_neutral(phrase_of(column.title)))
      column.meaning.noise = NoiseKind::kTime;
  }
  mark_shares(header);
  return header;
}

void LogReader::start_heading(std::string_view line) {
  const std::vector<Span> wide = widely_separated_cells(line);
  const Header upper = after_heading_ && headers_.size() == 2 ? headers_[0] : Header();
  headers_ = {header_of(line, wide), header_of(line, word_cells(line))};
  std::erase_if(headers_, [](const Header& header) { return header.size() < 2; });
  // The titles of a table leave in force the heading just above them.
  const bool has_columns = wide.size() > 1;
  has_two_lines_ = has_columns && !upper.empty();
  if (has_two_lines_) add_upper_titles(upper);
  if (!has_columns) {
    section_ = meaning_of_heading(line);
    // "Arrival time" is one title. A model's accuracy is its performance as much as its speed is.
    if (section_.is_result && word_cells(line).size() == 2) headers_.clear();
    if (section_.noise == NoiseKind::kRate && contains(phrase_of(line), "performance"))
      section_ = {};
  } else if (!after_heading_) {
    section_ = wide.size() == 2 ? headers_[0][1].meaning : Meaning{};
  }
  heading_ = line;
  heading_indent_ = leading_blanks(line);
  indent_.reset();
}

// "Wall time" above "(s)", or "Cycles" above "total sum", is one title.
void LogReader::add_upper_titles(const Header& upper) {
  for (Column& column : headers_[0]) {
    const Column& above = *std::ranges::max_element(
        upper, {}, [&](const Column& one) { return overlap_of(one.span, column.span); });
    if (overlap_of(above.span, column.span) == 0) continue;
    const bool says_little =
        is_neutral(std::string(trim(replace_all(phrase_of(column.title), "sum", ""))));
    if (says_little && !above.meaning.is_unknown()) column.meaning = above.meaning;
  }
  mark_shares(headers_[0]);
}

// If the line holds only units, such as "(s) (MB)", adds each to the title above it and returns
// true.
bool LogReader::add_units(std::string_view line) {
  static const Pattern only_units(R"(^[\s|#]*(?:[(\[][^()\[\]]+[)\]][\s|]*)+$)");
  if (!after_heading_ || headers_.empty() || !only_units.matches(line)) return false;
  for (const Span& cell : blank_separated_cells(line)) {
    for (Header& header : headers_) {
      Column& column = *std::ranges::max_element(
          header, {}, [&](const Column& one) { return overlap_of(one.span, cell); });
      if (overlap_of(column.span, cell) == 0) continue;
      const Meaning with_unit = meaning_of_heading(column.title + " " + std::string(cell.of(line)));
      if (column.meaning.noise || with_unit.is_result) column.meaning = with_unit;
    }
  }
  return true;
}

void LogReader::end_block() {
  section_ = {};
  headers_.clear();
}

// If the line fits the columns, gives its numbers the meanings of their titles and returns true.
// Cells are counted off if there are as many as titles, and else go by their position.
bool LogReader::read_row(std::string_view line, std::vector<LineValue>& values) const {
  if (headers_.empty()) return false;
  const std::vector<Span> cells = blank_separated_cells(line);
  const auto same_width = std::ranges::find(headers_, cells.size(), &Header::size);
  const bool by_count = same_width != headers_.end() && !(has_two_lines_ && contains(line, "  "));
  const bool is_spread = headers_.size() == 2 && (values.size() > 1 || contains(line, "|"));
  if (!by_count && !is_spread) return false;
  // "Total time" above "items 42" is a sentence, not two titles.
  const bool is_sentence = headers_.size() == 1;
  if (is_sentence && values.size() + 1 < std::max<size_t>(cells.size(), 3)) return false;

  const Header& header = by_count ? *same_width : headers_[0];
  for (LineValue& value : values) {
    const Column* column = nullptr;
    size_t most = 0;
    for (size_t i = 0; i < header.size(); ++i) {
      const size_t overlap = overlap_of(by_count ? cells[i] : header[i].span, value.span);
      if (overlap > most) column = &header[i];
      most = std::max(most, overlap);
    }
    if (!column || !value.is_number() || value.meaning.is_result) continue;
    if (column->meaning.is_unknown() || column->meaning.noise == NoiseKind::kToolchain) continue;
    value.meaning = column->meaning;
    value.heading = fmt::format("{}\n{}", heading_, column->span.begin);
    value.in_column = true;
  }
  return true;
}

// Under a heading such as "Timings", gives its meaning to the numbers that have none.
void LogReader::read_entry(std::vector<LineValue>& values) const {
  if (!section_.is_measurement()) return;
  // A bare row stands under titles, none of which speaks for all of it.
  if (values.size() > 1 && values[0].label.empty()) return;
  for (LineValue& value : values) {
    if (!value.is_number() || value.is_index || !value.meaning.is_unknown()) continue;
    if (words(Vocabulary::kCounted).matches(value.label)) continue;
    value.meaning = {.noise = section_.noise};
    value.heading = heading_;
  }
}

LogLine LogReader::read(std::string_view line) {
  LogLine read = {.values = values_on(line), .heading = heading_};
  std::vector<LineValue>& values = read.values;
  const bool has_words = std::ranges::any_of(line, is_letter);
  // A row of totals under a ruler is still part of the table.
  std::vector<Header> ruled_off = std::exchange(ruled_off_, {});
  if (!ruled_off.empty() && !values.empty() && values[0].label == "total")
    headers_ = std::move(ruled_off);
  if (values.empty() && !has_words) {  // a blank line or a ruler
    if (indent_ && !trim(line).empty()) ruled_off_ = headers_;
    if (indent_) end_block();
    if (trim(line).empty()) after_heading_ = false;
    return read;
  }
  if (indent_ && *indent_ > heading_indent_ && leading_blanks(line) <= heading_indent_) {
    section_ = {};
  }

  const auto setting = section_.noise == NoiseKind::kToolchain ? setting_on(line) : std::nullopt;
  if (setting && leading_blanks(line) > heading_indent_ && !mentions_result(setting->label)) {
    values = {*setting};
    values[0].meaning = section_;
  } else if (has_words && std::ranges::all_of(values, &LineValue::is_index)) {
    if (add_units(line)) return read;
    start_heading(line);
    read.is_heading = after_heading_ = true;
    return read;
  } else if (after_heading_ && is_lone_value(line, values)) {
    const Meaning named =
        meaning_of_label(phrase_of_name(heading_), unit_at(line.substr(values[0].span.end)));
    if (!named.is_unknown()) values[0].meaning = named;
    read.under_label = values[0].meaning.noise.has_value();
    end_block();
  } else if (read_row(line, values)) {
    read.is_row = std::ranges::any_of(
        headers_[0], [](auto& one) { return one.meaning.noise == NoiseKind::kTime; });
  } else {
    read_entry(values);
  }
  for (LineValue& value : values) {
    if (value.meaning.needs_integer && !std::ranges::all_of(value.span.of(line), is_digit))
      value.meaning = {};
  }
  if (!indent_) indent_ = leading_blanks(line);
  after_heading_ = false;
  return read;
}

}  // namespace assay
