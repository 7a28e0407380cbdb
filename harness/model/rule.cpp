#include "model/rule.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

namespace assay {

namespace {

using PathPart = std::filesystem::path::const_iterator;

bool parts_match(PathPart pattern, const PathPart& pattern_end, PathPart name,
                 const PathPart& name_end) {
  if (pattern == pattern_end || name == name_end) return pattern == pattern_end && name == name_end;
  const bool any_depth = *pattern == "**";
  if (any_depth && parts_match(std::next(pattern), pattern_end, name, name_end)) return true;
  if (*pattern != *name && fnmatch(pattern->c_str(), name->c_str(), FNM_PERIOD) != 0) return false;
  return (any_depth && parts_match(pattern, pattern_end, std::next(name), name_end)) ||
         parts_match(std::next(pattern), pattern_end, std::next(name), name_end);
}

}  // namespace

bool OutputRule::declares(const std::string& name) const {
  if (!as.empty()) return name == as;
  if (is_stream() || name == kStdout || name == kStderr) return name == file;
  const auto pattern = std::filesystem::path(file).lexically_normal();
  const auto path = std::filesystem::path(name).lexically_normal();
  return parts_match(pattern.begin(), pattern.end(), path.begin(), path.end());
}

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
