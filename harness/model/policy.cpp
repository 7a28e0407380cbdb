#include "model/policy.h"

#include "base/text.h"

namespace assay {

std::string describe_tolerance(const Policy& policy) {
  if (policy.kind != PolicyKind::kTolerance) return "";
  std::vector<std::string> parts;
  if (policy.bounds.abs > 0) parts.push_back(fmt::format("abs {}", policy.bounds.abs));
  if (policy.bounds.rel > 0) parts.push_back(fmt::format("rel {}", policy.bounds.rel));
  if (policy.last_digit) parts.emplace_back("last digit");
  if (parts.empty()) parts.emplace_back("equal values");
  if (policy.integers) parts.emplace_back("integers too");
  if (const auto& limit = policy.max_differing) {
    parts.push_back(
        fmt::format("at most {}{} differing", limit->amount, limit->percent ? "%" : ""));
  }
  for (const LineBounds& line : policy.lines) {
    parts.push_back(
        fmt::format("abs {} and rel {} on '{}'", line.bounds.abs, line.bounds.rel, line.match));
  }
  return join(parts, ", ");
}

}  // namespace assay
