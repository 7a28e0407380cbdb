#include "model/check_spec.h"

#include <algorithm>

namespace assay {

Format CheckSpec::format_of(const std::string& output) const {
  // An entry that gives a format outranks a plain glob that matches too.
  const auto rule = std::ranges::find_if(outputs, [&](const OutputRule& entry) {
    return entry.format != Format::kText && entry.declares(output);
  });
  return rule == outputs.end() ? Format::kText : rule->format;
}

bool CheckSpec::step_applies(const Step& step, const std::string& output) const {
  if (!step_fits(step, format_of(output))) return false;
  if (step.in.empty() || step.in == output) return true;
  return std::ranges::any_of(outputs, [&](const OutputRule& rule) {
    return rule.file == step.in && rule.declares(output);
  });
}

std::vector<Step> CheckSpec::steps_for(const std::string& output) const {
  std::vector<Step> steps;
  std::ranges::copy_if(normalize, std::back_inserter(steps),
                       [&](const Step& step) { return step_applies(step, output); });
  return steps;
}

}  // namespace assay
