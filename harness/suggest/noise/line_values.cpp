#include "suggest/noise/line_values.h"

#include <algorithm>
#include <ctime>

#include "compare/banner.h"
#include "compare/numbers/comma.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "suggest/noise/shapes.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

// A clock that is read to this many digits often repeats itself.
constexpr size_t kCoarseDigits = 3;

// The length of the number with commas, such as 1,234,567, that starts at `begin`. 0 if there is
// none, or if it may as well be part of a list.
size_t size_with_commas(std::string_view text, size_t begin) {
  static const Pattern ending(R"(^(?:\s|$|[mnu]?s\b))");
  const char before = begin > 0 ? text[begin - 1] : '\n';
  const std::string_view number = before == ',' ? "" : leading_comma_number(text.substr(begin));
  if (number.empty() || (comma_in(number) == Comma::kDecimal && before != ' ')) return 0;
  return ending.matches(text.substr(begin + number.size(), 4)) ? number.size() : 0;
}

// Adds the numbers in a stretch of the line. It finds more than the comparer does, since a timer
// may print 1,234,567 or 0,25 or 12ms or ...0.5s.
void add_numbers(std::string_view line, Span stretch, std::vector<LineValue>& values) {
  static const Pattern in_word(
      R"(^(\d+(?:\.\d+)?(?:e[-+]\d+)?)(?:[mnu]?s|µs|[mnu]?sec|[kKMG]i?B|user|system)\b)");
  const std::string_view text = line.substr(0, stretch.end);
  for (size_t at = stretch.begin;;) {
    const Token token = next_token(text, at);
    if (token.kind == Token::Kind::kEnd) return;
    const size_t begin = at - token.text.size();
    if (text.substr(begin).starts_with("..")) {  // a leader, whose last dot is no decimal point
      at = std::min(text.find_first_not_of('.', begin), text.size());
    } else if (token.is_number()) {
      at = std::max(at, begin + size_with_commas(text, begin));
      values.push_back({.span = {begin, at}});
    } else if (const size_t leader = token.text.find(".."); leader != text.npos) {
      at = begin + leader;
    } else if (is_digit(token.text[0])) {
      const auto digits = in_word.captures(text.substr(begin, 40));
      if (digits.empty()) continue;
      values.push_back({.span = {begin, begin + digits[0].end}});
      at = std::max(at, begin + digits[0].end);
    }
  }
}

// The label in the text before a value: the words after the last comma, if there are any. In "5 s,
// energy 3" the label of 3 is "energy".
std::string own_label(std::string_view before) {
  const size_t comma = before.find_last_of(",;");
  if (comma != std::string_view::npos && before.find(')', comma) == std::string_view::npos) {
    std::string clause = phrase_of_name(before.substr(comma));
    if (!clause.empty()) return clause;
  }
  return phrase_of_name(before);
}

// Whether the value is one more figure about the earlier measurement, as in "0.5 s (12%)", "min 0.1
// max 0.3" or "2 us +/- 1".
bool continues(const LineValue& earlier, const LineValue& value, std::string_view before,
               std::string_view after) {
  if (!earlier.meaning.is_measurement()) return false;
  if (trim(before) == "+/-" || trim(before) == "±") return true;
  return value.label.empty() ? trim(after).starts_with('%') : is_neutral(value.label);
}

// A date is that of the run if its label says so, if it is of this year, or if ctime() wrote it.
void judge_shaped(LineValue& value, std::string_view text) {
  if (value.shape == kRestOfLine) return;
  if (value.meaning.noise != NoiseKind::kHost && meaning_of_label(value.label).is_result) {
    value.meaning = {.is_result = true};
  } else if (value.meaning.noise == NoiseKind::kDate) {
    const bool is_of_run = words(Vocabulary::kDateOfRun).matches(value.label) ||
                           is_recent_date(value, text) ||
                           (is_letter(text[0]) && contains(text, ":"));
    if (!is_of_run) value.meaning.certainty = Certainty::kIfMoving;
  }
}

// Gives each value its label, its unit and the meaning that those imply.
void judge_values(std::string_view line, std::vector<LineValue>& values) {
  size_t label_start = 0;
  const LineValue* earlier = nullptr;
  for (size_t i = 0; i < values.size(); ++i) {
    LineValue& value = values[i];
    const size_t next = i + 1 < values.size() ? values[i + 1].span.begin : line.size();
    const std::string_view before = Span{label_start, value.span.begin}.of(line);
    const std::string_view after = Span{value.span.end, next}.of(line);
    value.label = own_label(before);
    if (!value.is_number()) {
      if (value.label.empty() && earlier && earlier->meaning.noise == NoiseKind::kDate)
        value.label = earlier->label;
      judge_shaped(value, value.span.of(line));
    } else if (!trim(before).empty() || !trim(after).empty()) {
      const PrintedUnit unit = unit_at(after);
      value.is_index = unit.size == 0 && std::ranges::all_of(value.span.of(line), is_digit) &&
                       is_count_or_index(before, after);
      if (value.is_index) continue;
      value.unit_size = unit.size;
      value.meaning = meaning_of_label(value.label, unit.size > 0 ? unit : unit_in_label(before));
      // "(0.5 seconds)" is a remark on a sentence, whatever that is about.
      if (before.ends_with('(') && unit.meaning.noise == NoiseKind::kTime &&
          after.substr(0, unit.size).ends_with("s)"))
        value.meaning = unit.meaning;
      // In "n 5 GFLOPS 12.3" the unit may be the next value's label.
      if (unit.size > 0 && next < line.size() && trim(after.substr(unit.size)).empty() &&
          meaning_of_label(value.label).is_unknown()) {
        value.meaning.certainty = Certainty::kIfMoving;
      }
      if (value.meaning.is_unknown() && earlier && continues(*earlier, value, before, after)) {
        value.meaning = {.noise = earlier->meaning.noise};
      }
    }
    earlier = &value;
    label_start = value.span.end + value.unit_size;
  }
}

}  // namespace

std::vector<LineValue> unlabelled_values_on(std::string_view line) {
  std::vector<LineValue> values;
  size_t at = 0;
  for (LineValue& shaped : shaped_values(line)) {
    add_numbers(line, {at, shaped.span.begin}, values);
    at = shaped.span.end;
    values.push_back(std::move(shaped));
  }
  add_numbers(line, {at, line.size()}, values);
  return values;
}

std::vector<LineValue> values_on(std::string_view line) {
  std::vector<LineValue> values = unlabelled_values_on(line);
  judge_values(line, values);
  return values;
}

bool is_recent_date(const LineValue& value, std::string_view text) {
  const std::time_t now = std::time(nullptr);
  std::tm today = {};
  ::gmtime_r(&now, &today);
  return words(Vocabulary::kDateOfBuild).matches(value.label) ||
         contains(text, std::to_string(1900 + today.tm_year));
}

bool may_hold_still(const LineValue& value, std::string_view text) {
  const Meaning& meaning = value.meaning;
  if (!meaning.noise) return false;
  if (!value.is_number()) return meaning.certainty != Certainty::kIfMoving;
  if (meaning.noise == NoiseKind::kMemory) return meaning.certainty == Certainty::kFirm;
  if (meaning.noise != NoiseKind::kTime || !value.heading.empty()) return false;
  // A simulation gives its own time in just these words.
  const bool is_bare = value.label == "time" && meaning.certainty != Certainty::kFirm;
  if (is_bare && significant_digits(text) > 0) return false;
  const bool is_cpu_share =
      value.unit_size > 0 && !meaning.unit && meaning.certainty == Certainty::kFirm;
  return is_cpu_share || (meaning.unit && significant_digits(text) <= kCoarseDigits);
}

std::optional<LineValue> setting_on(std::string_view line) {
  static const Pattern setting(R"(^\s*[A-Za-z]\w*\s*[:=](.*))");
  const std::vector<Span> found = setting.captures(line);
  if (found.empty() || contains(line, kReadableMark) || holds_result(line, found[0]))
    return std::nullopt;
  return LineValue{.span = found[0],
                   .shape = std::string(kRestOfLine),
                   .label = phrase_of(line.substr(0, found[0].begin))};
}

size_t significant_digits(std::string_view number) {
  const std::string_view mantissa = number.substr(0, number.find_first_of("eEdD"));
  const size_t first = std::min(mantissa.find_first_of("123456789"), mantissa.size());
  return static_cast<size_t>(std::ranges::count_if(mantissa.substr(first), is_digit));
}

}  // namespace assay
