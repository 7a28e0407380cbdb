#include "model/rule.h"

#include <algorithm>

namespace assay {

bool Mode::applies_to(const std::string& variant) const {
  return variants.empty() || std::ranges::count(variants, variant) > 0;
}

std::vector<Pin> Mode::pins_for(const std::string& candidate) const {
  std::vector<Pin> own;
  std::ranges::copy_if(pins, std::back_inserter(own), [&](const Pin& pin) {
    return pin.candidates.empty() || std::ranges::count(pin.candidates, candidate) > 0;
  });
  return own;
}

const Policy& Mode::policy_for(const std::string& candidate) const {
  const auto named = std::ranges::find_if(policies, [&](const Policy& policy) {
    return std::ranges::count(policy.candidates, candidate) > 0;
  });
  return named == policies.end() ? check.current : *named;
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
