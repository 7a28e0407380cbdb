#include "model/policy.h"

#include "base/text.h"

namespace assay {
namespace {

std::string describe_bounds(const FieldBounds& entry) {
  std::vector<std::string> parts;
  if (entry.bounds.abs > 0) parts.push_back(fmt::format("abs {}", entry.bounds.abs));
  if (entry.bounds.rel > 0) parts.push_back(fmt::format("rel {}", entry.bounds.rel));
  if (entry.scaled > 0) parts.push_back(fmt::format("scaled {}", entry.scaled));
  if (entry.last_digit) parts.emplace_back("last digit");
  if (parts.empty()) parts.emplace_back("equal values");
  if (entry.integers) parts.emplace_back("integers too");
  if (entry.any_sign) parts.emplace_back("any sign");
  return join(parts, " and ");
}

}  // namespace

std::string describe_subject(const FieldBounds& entry) {
  std::vector<std::string> parts;
  if (!entry.name.empty()) parts.push_back("'" + entry.name + "'");
  if (!entry.match.empty()) parts.push_back("the groups of '" + entry.match + "'");
  if (const auto& [from, until] = entry.scope; from || until)
    parts.push_back("the lines" + (from ? " from '" + *from + "'" : "") +
                    (until ? " until '" + *until + "'" : ""));
  if (!entry.in.empty()) parts.push_back(entry.in);
  return join(parts, " in ");
}

std::string describe_tolerance(const Policy& policy) {
  if (!is_tolerant(policy.kind)) return "";
  std::vector<std::string> parts;
  if (policy.kind == PolicyKind::kRounding)
    parts.push_back(fmt::format("measured on the reference, factor {}", policy.factor));
  if (policy.bounds.abs > 0) parts.push_back(fmt::format("abs {}", policy.bounds.abs));
  if (policy.bounds.rel > 0) parts.push_back(fmt::format("rel {}", policy.bounds.rel));
  if (policy.of_largest > 0)
    parts.push_back(fmt::format("or {} of the output's largest number", policy.of_largest));
  if (policy.last_digit) parts.emplace_back("last digit");
  if (parts.empty()) parts.emplace_back("equal values");
  if (policy.integers) parts.emplace_back("integers too");
  if (const auto& limit = policy.max_differing) {
    parts.push_back(
        fmt::format("at most {}{} differing", limit->amount, limit->percent ? "%" : ""));
  }
  for (const FieldBounds& entry : policy.fields)
    parts.push_back(describe_bounds(entry) + " for " + describe_subject(entry));
  for (const LineBounds& line : policy.lines) {
    parts.push_back(
        fmt::format("abs {} and rel {} on '{}'", line.bounds.abs, line.bounds.rel, line.match));
  }
  return join(parts, ", ");
}

Policy repeat_policy(const Policy& policy) {
  Policy repeat = policy;
  if (policy.kind != PolicyKind::kRounding) return repeat;
  repeat.kind = PolicyKind::kTolerance;
  constexpr double kReorderedSum = 1e-10;
  repeat.bounds = {.rel = kReorderedSum};
  repeat.of_largest = kReorderedSum;
  return repeat;
}

}  // namespace assay
