#include "compare/formats/json_strings.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// Quotes and escapes stored text as JSON does, except that the marks of steps stay.
std::string quoted_with_marks(std::string_view stored) {
  std::string quoted = "\"";
  while (!stored.empty()) {
    const size_t escape = std::min(stored.find(kEscape), stored.size());
    const std::string plain = Json(stored.substr(0, escape)).dump();
    quoted.append(plain, 1, plain.size() - 2).append(stored.substr(escape, 2));
    stored.remove_prefix(std::min(escape + 2, stored.size()));
  }
  return quoted + '"';
}

}  // namespace

JsonStringSteps::JsonStringSteps(const Reading& reading) : reading_(reading) {
  for (size_t i = 0; i < reading.steps.size(); ++i) {
    const Step& step = reading.steps[i];
    if (edits_text(step.kind)) filters_.emplace_back(i, StepFilter(step, i, {}));
  }
}

bool JsonStringSteps::apply_to(const Field& field) const {
  return !filters_.empty() && std::ranges::none_of(reading_.steps, [&](const Step& step) {
    return step.kind == StepKind::kDropField && field.is_named(step.pattern);
  });
}

std::string JsonStringSteps::edited(std::string_view quoted) {
  const std::string value = Json::parse(quoted);
  Lines lines;
  Lines scratch;
  for (const std::string_view line : split(value, '\n')) lines.append_line(stored_line_of(line), 0);
  for (auto& [place, filter] : filters_) filter.apply(lines, scratch, false);
  return quoted_with_marks(without_newline(lines.text(), {0, lines.text().size()}));
}

void JsonStringSteps::report(StepOutcomes& outcomes) const {
  for (const auto& [place, filter] : filters_) outcomes.touched[place] = filter.lines_touched();
}

}  // namespace assay
