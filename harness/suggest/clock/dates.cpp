#include "suggest/clock/dates.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>

#include "compare/steps/mask_mark.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

// What a piece of text could be, as bits. The figures below are those of kBaseDate and kOtherDate,
// in any time zone and some while after the start.
enum DatePart : unsigned {
  kCertainPart = 1,  // a whole year, seconds since 1970, or an English name
  kShortYearPart = 2,
  kMonthPart = 4,
  kDayPart = 8,
  kHourPart = 16,
  kMinutePart = 32,
  kSecondPart = 64,
  kZonePart = 128,
  kWordPart = 256,
};

// The most text, such as ", at ", that may stand between two parts of one date.
constexpr size_t kWidestDateGap = 8;

// The DateParts that a number could be, if it is `one` on kBaseDate and `other` on kOtherDate.
unsigned parts_of_numbers(int64_t one, int64_t other) {
  const auto near = [](int64_t number, int64_t to) { return std::abs(number - to) <= 1; };
  const auto gain = [&](int64_t period) { return ((other - one) % period + period) % period; };
  unsigned parts = 0;
  for (const int64_t scale : {1, 1000, 1'000'000, 1'000'000'000}) {
    if (other - one == (kOtherDate - kBaseDate) * scale) parts |= kCertainPart | kSecondPart;
  }
  if ((one == 2009 && other == 2017) || (near(one, 35) && near(other, 294))) parts |= kCertainPart;
  if (one == 9 && other == 17) parts |= kShortYearPart;
  if (one == 2 && other == 10) parts |= kMonthPart;
  if (near(one, 4) && near(other, 21)) parts |= kDayPart;
  if (one < 24 && other < 24 && near(gain(12), 2)) parts |= kHourPart;
  if (one < 60 && other < 60 && (gain(60) == 32 || gain(60) == 33)) parts |= kMinutePart;
  if (one < 60 && other < 60 && gain(60) == 42) parts |= kSecondPart;
  if (one < 1500 && one % 10 == 0 && std::abs(other - one) == 100) parts |= kZonePart;
  return parts;
}

// Fields may stand together, as in 20090204 and 050607123.
unsigned parts_of_digits(std::string_view one, std::string_view other) {
  const auto number = [](std::string_view digits) {
    int64_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  };
  if (const unsigned whole = parts_of_numbers(number(one), number(other))) return whole;
  if (one.size() != other.size() || one.size() > 23) return 0;
  for (const size_t size : {4, 2}) {
    if (one.size() < size + 2) continue;
    const unsigned head =
        parts_of_numbers(number(one.substr(0, size)), number(other.substr(0, size)));
    if (head == 0) continue;
    const bool ends_in_fraction =
        (head & kSecondPart) != 0 && one.substr(size) == other.substr(size);
    if (ends_in_fraction) return head;
    const unsigned tail = parts_of_digits(one.substr(size), other.substr(size));
    if (tail != 0) return head | tail;
  }
  return 0;
}

unsigned parts_of_pieces(std::string_view one, std::string_view other) {
  static const Pattern names("(?i)^(?:feb\\w* oct|(?:tue|wed)\\w* (?:sat|sun))");
  static const Pattern words("^\\pL+ \\pL+$");
  if (is_digit(one[0]) && is_digit(other[0])) return parts_of_digits(one, other);
  const std::string both = std::string(one).append(" ").append(other);
  if (names.matches(both)) return kCertainPart | kWordPart;
  static const Pattern zones("^(?:[A-Z]{1,4}T [A-Z]{1,4}T|(?i:[ap]m [ap]m))$");
  if (zones.matches(both)) return kZonePart;
  return words.matches(both) ? unsigned{kWordPart} : 0;
}

std::vector<Span> cut_into_pieces(std::string_view line) {
  static const Pattern piece(R"(\d+|\pL+|\S)");
  return piece.captures(line);
}

// One line under both dates, cut into equally many pieces.
class DatedLine {
 public:
  DatedLine(std::string_view one, std::string_view other)
      : texts_{one, other}, pieces_{cut_into_pieces(one), cut_into_pieces(other)} {}

  // The dates on the line. Each Span counts pieces, and not bytes.
  std::vector<Span> dates() const {
    std::vector<Span> found;
    if (pieces_[0].size() != pieces_[1].size()) return found;
    for (size_t at = 0; at < pieces_[0].size(); ++at) {
      if (parts_at(at) == 0) continue;
      const Span date = stretch_from(at);
      if (is_date(date)) found.push_back(date);
      at = date.end - 1;
    }
    return found;
  }

  Span span_in(size_t run, Span date) const {
    return {pieces_[run][date.begin].begin, pieces_[run][date.end - 1].end};
  }

  bool has_known_shape(Span date) const {
    for (size_t run = 0; run < texts_.size(); ++run) {
      const std::vector<LineValue> values = unlabelled_values_on(texts_[run]);
      for (size_t at = date.begin; at < date.end; ++at) {
        const auto covers = [piece = pieces_[run][at]](const LineValue& value) {
          return value.meaning.noise == NoiseKind::kDate && value.span.begin <= piece.begin &&
                 piece.end <= value.span.end;
        };
        if (differs(at) && std::ranges::none_of(values, covers)) return false;
      }
    }
    return true;
  }

  // A pattern for such a date. It allows blanks where either run has some, since a number may be
  // padded on some days only.
  std::string shape_of(Span date) const {
    std::string shape;
    for (size_t at = date.begin; at < date.end; ++at) {
      const auto is_apart = [&](size_t run) {
        return pieces_[run][at - 1].end < pieces_[run][at].begin;
      };
      if (at > date.begin && (is_apart(0) || is_apart(1))) shape += "\\s*";
      if (is_digit(piece(0, at)[0])) {
        shape += "\\d+";
      } else {
        shape += differs(at) ? "\\pL+" : pattern_for(piece(0, at));
      }
    }
    return shape;
  }

 private:
  std::string_view piece(size_t run, size_t at) const { return pieces_[run][at].of(texts_[run]); }
  bool differs(size_t at) const { return piece(0, at) != piece(1, at); }
  unsigned parts_at(size_t at) const {
    return differs(at) ? parts_of_pieces(piece(0, at), piece(1, at)) : 0;
  }

  // The pieces from `first` on that could belong to one date.
  Span stretch_from(size_t first) const {
    size_t last = first;
    size_t end = first + 1;
    for (size_t at = end; at < pieces_[0].size(); ++at) {
      if (pieces_[0][at].begin - pieces_[0][last].end > kWidestDateGap) break;
      const unsigned parts = parts_at(at);
      const bool is_number = is_digit(piece(0, at)[0]);
      const bool is_fraction =
          is_number && !differs(at) && at == last + 2 && (parts_at(last) & kSecondPart) != 0 &&
          contains(".,:", piece(0, at - 1)) && pieces_[0][at].begin == pieces_[0][last].end + 1;
      if (parts == 0 && !is_fraction) {
        if (is_number || differs(at) || contains(piece(0, at), kReadableMark)) break;
        continue;
      }
      // A word after a date, other than a month after its day, may be a result.
      if (parts != kWordPart || (at <= last + 2 && (parts_at(last) & kDayPart) != 0)) end = at + 1;
      last = at;
    }
    return {first, end};
  }

  // Whether the pieces are enough to be sure. One small number, or two with only a blank between
  // them, could fit by chance.
  bool is_date(Span date) const {
    unsigned parts = 0;
    for (size_t at = date.begin; at < date.end; ++at) parts |= parts_at(at);
    const bool has_time =
        (parts & kHourPart) != 0 && (parts & kMinutePart) != 0 &&
        (date.end - date.begin == 1 ||
         span_in(0, date).of(texts_[0]).find_first_of(":.-_h") != std::string::npos);
    return (parts & kCertainPart) != 0 || has_time ||
           std::popcount(parts & (kShortYearPart | kMonthPart | kDayPart | kWordPart)) >= 2;
  }

  std::array<std::string_view, 2> texts_;
  std::array<std::vector<Span>, 2> pieces_;
};

NoisyLine line_with_dates(size_t run, size_t index, std::string_view text, const DatedLine& line,
                          const std::vector<Span>& dates) {
  std::vector<LineValue> shown;
  shown.reserve(dates.size());
  for (const Span& date : dates)
    shown.push_back({.span = line.span_in(run, date),
                     .shape = line.shape_of(date),
                     .meaning = {.noise = NoiseKind::kDate}});
  return line_shown_noisy(run, index, text, shown);
}

}  // namespace

std::vector<NoisyLine> find_unusual_dates(const RunLines& base, const RunLines& base_again,
                                          const RunLines& other_day) {
  std::vector<NoisyLine> found;
  if (base.size() != other_day.size() || base.size() != base_again.size()) return found;
  for (size_t index = 0; index < base.size(); ++index) {
    if (base[index] == other_day[index] || base[index].size() > kLongestNoisyLine) continue;
    const DatedLine line(base[index], other_day[index]);
    std::vector<Span> dates = line.dates();
    std::erase_if(dates, [&](Span date) {
      return !contains(base_again[index], line.span_in(0, date).of(base[index])) ||
             line.has_known_shape(date);
    });
    if (dates.empty()) continue;
    found.push_back(line_with_dates(0, index, base[index], line, dates));
    found.push_back(line_with_dates(1, index, other_day[index], line, dates));
  }
  return found;
}

}  // namespace assay
