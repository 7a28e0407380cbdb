#include "model/rule.h"

#include <algorithm>

#include "base/text.h"
#include "model/signature.h"

namespace assay {
namespace {

bool any_value_holds(const std::vector<EnvironmentLevel>& levels, std::string_view word) {
  return std::ranges::any_of(levels, [&](const EnvironmentLevel& level) {
    return std::ranges::any_of(level, [&](auto& entry) { return contains(entry.value, word); });
  });
}

}  // namespace

bool Mode::applies_to(const std::string& variant) const {
  return variants.empty() || std::ranges::count(variants, variant) > 0;
}

bool Mode::has_golden(const std::string& output) const {
  const auto files = std::ranges::find(golden, output, &GoldenFiles::output);
  return files != golden.end() && !files->paths.empty();
}

std::vector<Pin> Mode::pins_for(const std::string& candidate, const std::string& pass) const {
  std::vector<Pin> own;
  std::ranges::copy_if(pins, std::back_inserter(own), [&](const Pin& pin) {
    return (pin.candidates.empty() || std::ranges::count(pin.candidates, candidate) > 0) &&
           (pin.modes.empty() || std::ranges::count(pin.modes, name) > 0) &&
           (!pin.pass || holds_words(pass, *pin.pass));
  });
  return own;
}

bool BuildSpec::mentions(std::string_view word) const {
  return (command && contains(to_string(*command), word)) || any_value_holds(env, word);
}

bool Mode::mentions(std::string_view word) const {
  return build.mentions(word) || contains(to_string(run.command), word) ||
         contains(run.stdin_file, word) || any_value_holds(run.env, word);
}

const Policy& Mode::policy_for(const std::string& candidate) const {
  const auto named = std::ranges::find_if(policies, [&](const Policy& policy) {
    return std::ranges::count(policy.candidates, candidate) > 0;
  });
  return named == policies.end() ? check.current : *named;
}

bool Benchmark::has_timed_mode() const {
  return std::ranges::any_of(modes, [](const Mode& mode) { return mode.is_timed() && !mode.skip; });
}

const Mode* Benchmark::find_mode(const std::string& mode) const {
  const auto found = std::ranges::find(modes, mode, &Mode::name);
  return found == modes.end() ? nullptr : &*found;
}

std::string label_of(const std::string& benchmark, const std::string& mode) {
  return mode == kDefaultMode ? benchmark : benchmark + "/" + mode;
}

size_t Benchmark::build_group(const Mode& mode) const {
  return static_cast<size_t>(std::ranges::find(modes, mode.build, &Mode::build) - modes.begin());
}

bool Mode::uses_rounding() const {
  return check.current.kind == PolicyKind::kRounding ||
         check.baseline.kind == PolicyKind::kRounding ||
         std::ranges::count(policies, PolicyKind::kRounding, &Policy::kind) > 0;
}

}  // namespace assay
