#include "model/rule.h"

#include <algorithm>
#include <filesystem>

namespace assay {

bool Mode::applies_to(const std::string& variant) const {
  return variants.empty() || std::ranges::count(variants, variant) > 0;
}

bool Mode::shares_build_with(const Mode& other) const {
  return source == other.source && build == other.build && env == other.env;
}

const Pin* Mode::pin_for(const std::string& candidate) const {
  if (!pin) return nullptr;
  const bool covered =
      pin->candidates.empty() || std::ranges::count(pin->candidates, candidate) > 0;
  return covered ? &*pin : nullptr;
}

Format Mode::format_of(const std::string& output) const {
  // An entry that gives a format outranks a plain glob that matches too.
  const auto rule = std::ranges::find_if(outputs, [&](const OutputRule& entry) {
    return entry.format != Format::kText && entry.declares(output);
  });
  return rule == outputs.end() ? Format::kText : rule->format;
}

bool Mode::step_applies(const Step& step, const std::string& output) const {
  if (format_of(output) != Format::kText) return false;
  if (step.in.empty() || step.in == output) return true;
  return std::ranges::any_of(outputs, [&](const OutputRule& rule) {
    return rule.file == step.in && rule.declares(output);
  });
}

std::vector<Step> Mode::steps_for(const std::string& output) const {
  std::vector<Step> steps;
  std::ranges::copy_if(normalize, std::back_inserter(steps),
                       [&](const Step& step) { return step_applies(step, output); });
  return steps;
}

const Mode* Benchmark::find_mode(const std::string& mode) const {
  const auto found = std::ranges::find(modes, mode, &Mode::name);
  return found == modes.end() ? nullptr : &*found;
}

std::string label_of(const std::string& benchmark, const std::string& mode) {
  return mode == kDefaultMode ? benchmark : benchmark + "/" + mode;
}

}  // namespace assay
