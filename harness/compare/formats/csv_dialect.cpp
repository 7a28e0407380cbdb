#include "compare/formats/csv_dialect.h"

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "compare/numbers/comma.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace assay {
namespace {

// A bit for each of 16 bytes that is `byte`.
uint64_t bits_where(const char* at, char byte) {
#ifdef __SSE2__
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
  return static_cast<uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte))));
#else
  uint64_t bits = 0;
  for (int i = 0; i < 16; ++i) bits |= uint64_t{at[i] == byte} << i;
  return bits;
#endif
}

// "007" is a code, and so is the "05" of a decimal comma that was taken for a separator.
bool has_leading_zeros(std::string_view text) {
  return text.size() > 1 && text[0] == '0' && (is_digit(text[1]) || (text[1] | 0x20) == 'e') &&
         !contains(text, ".");
}

// Rewrites the cell, which lies in writable storage, as C would print its number.
Cell plain_cell(std::span<char> bytes, bool decimal_comma) {
  const std::string_view text(bytes.data(), bytes.size());
  Comma comma = comma_in(text);
  if (comma == Comma::kEither && !decimal_comma) return {text, true};
  if (comma == Comma::kNone) {
    if (!decimal_comma || !is_grouped(text, '.')) return {text, has_leading_zeros(text)};
    if (std::ranges::count(text, '.') == 1) return {text, true};
  }
  if (comma != Comma::kGroups) comma = Comma::kDecimal;
  const std::string plain = with_decimal_point(text, comma);
  plain.copy(bytes.data(), plain.size());
  return {text.substr(0, plain.size())};
}

// The fast way to split a record that has no quote and no comma to rewrite, as most do not. False
// if the record needs the slow way.
[[gnu::flatten]] bool split_plain(std::string_view record, const CsvDialect& dialect,
                                  Cells& cells) {
  if (dialect.decimal_comma) return false;
  const char* begin = record.data();
  const auto add_cell = [&](const char* end) {
    std::string_view text(begin, static_cast<size_t>(end - begin));
    if (!text.empty() && (is_blank(text[0]) || is_blank(text.back()))) text = trim(text);
    // Filled in place: copying a cell that was just written would stall on its fresh fields.
    Cell& cell = cells.emplace_back();
    cell.text = text;
    cell.is_string = has_leading_zeros(text);
    begin = end + 1;
  };
  const char other = dialect.separator == ',' ? '"' : ',';
  for (size_t at = 0; at < record.size(); at += 64) {
    uint64_t separators = 0;
    uint64_t trouble = 0;
    for (size_t part = 0; part < 64; part += 16) {
      const char* const here = record.data() + at + part;
      separators |= bits_where(here, dialect.separator) << part;
      trouble |= (bits_where(here, '"') | bits_where(here, other)) << part;
    }
    const uint64_t inside = ~uint64_t{0} >> (64 - std::min<size_t>(64, record.size() - at));
    if ((trouble & inside) != 0) return false;
    for (separators &= inside; separators != 0; separators &= separators - 1)
      add_cell(record.data() + at + std::countr_zero(separators));
  }
  add_cell(record.data() + record.size());
  return true;
}

}  // namespace

void split_record(std::string_view record, const CsvDialect& dialect, Cells& cells) {
  cells.clear();
  if (split_plain(record, dialect, cells)) return;
  cells.clear();
  char* out = cells.storage.room(record.size() + 1).data();
  const auto skip_blanks = [&](size_t at) {
    while (at < record.size() && is_blank(record[at]) && record[at] != dialect.separator) ++at;
    return at;
  };
  for (size_t at = 0; at <= record.size(); ++at) {
    char* const begin = out;
    at = skip_blanks(at);
    if (at < record.size() && record[at] == '"') {
      for (++at; at < record.size() && (record[at] != '"' || record.substr(++at).starts_with('"'));
           ++at)
        *out++ = record[at];
      at = skip_blanks(at);
      if (at < record.size() && record[at] != dialect.separator)
        throw BadOutput(fmt::format(
            "has text after the closing quote of cell {}; a quote inside quotes is written twice",
            cells.size() + 1));
    }
    for (; at < record.size() && record[at] != dialect.separator; ++at) *out++ = record[at];
    const std::string_view text = trim({begin, out});
    char* const start = text.empty() ? begin : begin + (text.data() - begin);
    *out++ = '\n';
    cells.push_back(plain_cell({start, text.size()}, dialect.decimal_comma));
  }
}

void CsvRecords::apply(Lines& lines, bool last) {
  const std::string_view text = lines.text();
  if (state_ == State::kQuoted || blanks_after_ || contains(text, "\"") ||
      any_line_starts_blank(text)) {
    records_.clear();
    for (LineCursor cursor(lines); !cursor.at_end();) {
      const uint64_t number = cursor.number();
      add_line(cursor.take_line(), number);
    }
    std::swap(lines, records_);
  }
  if (state_ == State::kQuoted && (last || record_.size() > kLineLimit))
    throw BadOutput(fmt::format("line {} opens a quote that is never closed", record_line_));
}

void CsvRecords::add_line(std::string_view line, uint64_t number) {
  if (state_ != State::kQuoted) record_line_ = number;
  for (const char c : line) {
    if (state_ == State::kQuoted) {
      if (c == '"') state_ = State::kAfterQuote;
    } else if (c == separator_) {
      state_ = State::kCellStart;
    } else if (c == '"' && state_ != State::kPlain) {
      state_ = State::kQuoted;
    } else if (state_ != State::kCellStart || !is_blank(c)) {
      state_ = State::kPlain;
    }
  }
  record_.append(line);
  if (state_ != State::kQuoted) return end_record();
  record_ += {kEscape, kNewlineTag};
}

void CsvRecords::end_record() {
  const auto shows = [&](char c) { return !is_blank(c) || c == separator_; };
  if (std::ranges::any_of(record_, shows)) {
    for (; blanks_ > 0; --blanks_)
      records_.append_line("", record_line_ - std::min(blanks_, record_line_ - 1));
    records_.append_line(record_, record_line_);
    ++count_;
  } else if (blanks_after_ && count_ >= *blanks_after_) {
    ++blanks_;
  }
  record_.clear();
  state_ = State::kCellStart;
}

}  // namespace assay
