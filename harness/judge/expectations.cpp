#include "judge/expectations.h"

#include <algorithm>
#include <cmath>

#include "compare/diff.h"
#include "compare/numbers/decimal.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"

namespace assay {

ExpectationCheck::ExpectationCheck(const Expectations& expect) {
  for (const std::string& pattern : expect.match) unmatched_.emplace_back(pattern);
  for (const std::string& pattern : expect.forbid) forbidden_.emplace_back(pattern);
}

bool ExpectationCheck::any_unmatched() const {
  return std::ranges::any_of(unmatched_, [](const auto& pattern) { return pattern.has_value(); });
}

void ExpectationCheck::look_at(const std::string& output, ByteSource& source) {
  Normalizer().for_each_block(source, [&](const Lines& lines) {
    const std::string_view text = lines.text();
    for (std::optional<Pattern>& pattern : unmatched_) {
      if (pattern && LineFinder(*pattern, text).next(0, text.size())) pattern.reset();
    }
    for (const Pattern& pattern : forbidden_) {
      const auto line = LineFinder(pattern, text).next(0, text.size());
      if (!line || forbidden_line_) continue;
      LineCursor cursor(lines);
      cursor.advance_to(line->begin);
      forbidden_line_ = fmt::format("printed a line that matches the forbidden '{}' ({}:{}: {})",
                                    pattern.source(), output, cursor.number(),
                                    trim(excerpt_of(without_newline(text, *line), 0)));
    }
    return needs_more();
  });
}

std::optional<std::string> ExpectationCheck::broken() const {
  if (forbidden_line_) return forbidden_line_;
  for (const std::optional<Pattern>& pattern : unmatched_) {
    if (pattern) return fmt::format("printed no line that matches '{}'", pattern->source());
  }
  return std::nullopt;
}

}  // namespace assay
