#include "compare/survey.h"

#include <cmath>

#include "compare/diff.h"
#include "compare/fields/field_survey.h"
#include "compare/numbers/asterisks.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

bool is_checksum(std::string_view word, size_t fewest_digits = 8) {
  if (word.starts_with('-')) word.remove_prefix(1);
  if (word.starts_with("0x") || word.starts_with("0X")) word.remove_prefix(2);
  return word.size() >= fewest_digits &&
         word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

void count_numbers(std::string_view text, uint64_t enough, Survey& survey) {
  bool is_labelled = false;
  for (size_t at = 0; at < text.size() && survey.numbers < enough;) {
    const Token token = next_token(text, at);
    // A checksum may be printed without its leading zeros.
    if (is_labelled && !token.is_number() && is_checksum(token.text, 1) && !is_checksum(token.text))
      ++survey.numbers;
    count_token(token, survey);
    if (token.text != "=" && token.text != ":") is_labelled = lower_case(token.text) == "checksum";
  }
}

template <class Test>
std::optional<size_t> find_token(std::string_view line, Test test) {
  for (size_t at = 0; at < line.size();) {
    if (test(next_token(line, at))) return at;
  }
  return std::nullopt;
}

std::optional<size_t> nan_in(std::string_view line) {
  return find_token(line, [](const Token& token) { return std::isnan(token.value); });
}

// The offset just past the line's first infinity. "inf" is only a label in a solver's "inf = 2.5",
// in a name such as "inf norm", "L-inf" or "META-INF", and in a log's "[INF]".
std::optional<size_t> infinity_in(std::string_view line) {
  return find_token(line, [&](const Token& token) {
    if (!is_infinity(token)) return false;
    const auto begin = static_cast<size_t>(token.text.data() - line.data());
    const std::string_view before = line.substr(0, begin + token.text.starts_with('-'));
    const std::string rest = lower_case(trim(line.substr(begin + token.text.size())));
    // In a full field, Fortran's -Infinity follows its label just so.
    const bool ends_a_name = !lower_case(token.text).ends_with("infinity") && before.size() > 1 &&
                             before.ends_with('-') && is_letter(before[before.size() - 2]);
    const bool is_in_a_name = rest.starts_with("norm") || rest.starts_with("-norm") || ends_a_name;
    const bool is_level = token.text == "INF" && before.ends_with('[') && rest.starts_with(']');
    return !is_in_a_name && !is_level && (!rest.starts_with('=') || rest.starts_with("=="));
  });
}

struct LineHit {
  size_t offset = SIZE_MAX;
  std::optional<std::string> where;
};

// Finds the first line that holds `literal`, and in which `look` finds something. With
// `may_fill_the_line`, a row that is all asterisks counts too.
LineHit find_line(const Lines& lines, std::string_view literal,
                  std::optional<size_t> (*look)(std::string_view), bool may_fill_the_line = false) {
  const std::string_view text = lines.text();
  for (size_t at = 0;
       (at += find_ignoring_case(text.substr(at), literal, NonAscii::kSkip)) < text.size();) {
    const Span span = line_around(text, at);
    const std::string_view line = without_newline(text, span);
    if (const auto found = may_fill_the_line && is_overflowed_row(text, span) ? 0 : look(line)) {
      LineCursor cursor(lines);
      cursor.advance_to(span.begin);
      return {at, fmt::format("line {}: {}", cursor.number(), trim(excerpt_of(line, *found)))};
    }
    at = span.end;
  }
  return {};
}

std::optional<std::string> find_overflow(const Lines& lines) {
  const LineHit infinity = find_line(lines, "inf", infinity_in);
  const LineHit asterisks = find_line(lines, "***", find_overflowed_field, true);
  return infinity.offset < asterisks.offset ? infinity.where : asterisks.where;
}

// Whether stored text holds more than blanks and the marks of steps.
bool shows_anything(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == kEscape && (text[at + 1] == kMarkTag || is_rename_tag(text[at + 1]))) {
      ++at;
    } else if (!is_blank(text[at])) {
      return true;
    }
  }
  return false;
}

Survey survey_text(ByteSource& source, const Reading& reading, uint64_t enough_numbers) {
  Survey survey;
  Normalizer normalizer(reading.steps, reading.paths);
  bool shows = false;
  normalizer.for_each_block(source, [&](const Lines& lines) {
    count_numbers(lines.text(), enough_numbers, survey);
    if (!survey.nan) survey.nan = find_line(lines, "nan", nan_in).where;
    if (!survey.overflow) survey.overflow = find_overflow(lines);
    shows = shows || shows_anything(lines.text());
    return true;
  });
  for (const StepFilter& step : normalizer.steps())
    survey.lines_touched.push_back(step.lines_touched());
  survey.unclosed_scope = normalizer.unclosed_scope();
  survey.reopened_scope = normalizer.reopened_scope();
  survey.emptied = normalizer.saw_content() && !shows;
  return survey;
}

}  // namespace

void count_token(const Token& token, Survey& survey) {
  if (is_checksum(token.text)) {
    ++survey.numbers;
  } else if (token.is_number() && !is_infinity(token)) {
    ++survey.numbers;
    survey.only_integers = survey.only_integers && token.kind != Token::Kind::kFloat;
  }
}

Survey survey_output(ByteSource& source, const Reading& reading, uint64_t enough_numbers) {
  Input input(source, reading);
  return input.format() == Format::kText ? survey_text(input, reading, enough_numbers)
                                         : survey_fields(input, reading, enough_numbers);
}

}  // namespace assay
