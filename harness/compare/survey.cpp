#include "compare/survey.h"

#include <cmath>

#include "compare/arrays/array_layout.h"
#include "compare/diff.h"

namespace assay {
namespace {

void count_numbers(std::string_view text, uint64_t enough, Survey& survey) {
  for (size_t at = 0; at < text.size() && survey.numbers < enough;) {
    const Token token = next_token(text, at);
    survey.numbers += token.is_number();
    survey.only_integers = survey.only_integers && token.kind != Token::Kind::kFloat;
  }
}

std::optional<std::string> find_nan(const Lines& lines) {
  const std::string_view text = lines.text();
  for (size_t at = 0;
       (at += find_ignoring_case(text.substr(at), "nan", NonAscii::kSkip)) < text.size();) {
    const Span span = line_around(text, at);
    const std::string_view line = without_newline(text, span);
    for (size_t in_line = 0; in_line < line.size();) {
      if (!std::isnan(next_token(line, in_line).value)) continue;
      LineCursor cursor(lines);
      cursor.advance_to(span.begin);
      return fmt::format("line {}: {}", cursor.number(), trim(excerpt_of(line, in_line)));
    }
    at = span.end;
  }
  return std::nullopt;
}

Survey survey_text(ByteSource& source, const Reading& reading, uint64_t enough_numbers) {
  Survey survey;
  Normalizer normalizer(reading.steps, reading.paths);
  normalizer.for_each_block(source, [&](const Lines& lines) {
    count_numbers(lines.text(), enough_numbers, survey);
    if (!survey.nan) survey.nan = find_nan(lines);
    return true;
  });
  for (const StepFilter& step : normalizer.steps())
    survey.lines_touched.push_back(step.lines_touched());
  survey.unclosed_scope = unclosed_scope_of(normalizer);
  return survey;
}

Survey survey_array(ByteSource& source, Format format) {
  const ArrayLayout layout = read_layout(source, format);
  Survey survey = {.only_integers = layout.kind != 'f'};
  std::string block(kBlockBytes, '\0');
  std::string unused;
  uint64_t bytes = 0;
  for (size_t count = block.size(); count == block.size(); bytes += count) {
    count = source.read(block);
    for (size_t at = 0; layout.kind == 'f' && !survey.nan && at + layout.width <= count;
         at += layout.width) {
      if (std::isnan(layout.element(block.data() + at, unused).value)) {
        survey.nan = fmt::format("element {}", (bytes + at) / layout.width);
      }
    }
  }
  layout.check_size(bytes);
  survey.numbers = bytes / layout.width;
  return survey;
}

}  // namespace

Survey survey_output(ByteSource& source, const Reading& reading, uint64_t enough_numbers) {
  return reading.format == Format::kText ? survey_text(source, reading, enough_numbers)
                                         : survey_array(source, reading.format);
}

std::optional<size_t> unclosed_scope_of(const Normalizer& normalizer) {
  for (size_t i = 0; i < normalizer.steps().size(); ++i) {
    if (normalizer.steps()[i].scope().never_closed()) return i;
  }
  return std::nullopt;
}

}  // namespace assay
