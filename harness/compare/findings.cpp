#include "compare/findings.h"

#include <algorithm>

namespace assay {
namespace {

bool ladder_allows(Difference difference, PolicyKind policy) {
  switch (policy) {
    case PolicyKind::kExact:
      return difference == Difference::kNone;
    case PolicyKind::kNormalized:
      return difference <= Difference::kNonSemantic;
    case PolicyKind::kTolerance:
      return difference <= Difference::kNumeric;
  }
  return false;
}

bool too_many_differ(const NumberFigures& numbers, uint64_t tokens, const Policy& policy) {
  if (policy.kind != PolicyKind::kTolerance || !policy.max_differing) return false;
  const auto [amount, percent] = *policy.max_differing;
  const double allowed = percent ? amount * static_cast<double>(tokens) / 100 : amount;
  // The limit includes its end, although 0.7% of 1000 comes to just under 7 in binary.
  return static_cast<double>(numbers.unequal) > allowed * (1 + 1e-14);
}

void show_first(const std::vector<Findings>& outputs, Level level, Comparison& comparison) {
  for (const Findings& output : outputs) {
    const std::optional<Evidence>& evidence = output.evidence[level];
    if (!evidence) continue;
    comparison.first = evidence->first;
    comparison.first->output = output.output;
    comparison.diff = evidence->diff;
    comparison.profile = output.tally.profile;
    return;
  }
}

}  // namespace

void Findings::reject(Difference kind, FirstDifference where, std::string explanation) {
  difference = std::max(difference, kind);
  note = std::move(explanation);
  if (!evidence[kRejected]) evidence[kRejected] = Evidence{std::move(where), {}};
}

Comparison conclude(const std::vector<Findings>& outputs, const Policy& policy) {
  Comparison comparison = {.policy = policy.kind, .tolerance = describe_tolerance(policy)};
  if (policy.kind == PolicyKind::kTolerance) comparison.why = policy.why;
  TokenCounts tokens;
  for (const Findings& output : outputs) {
    comparison.difference = std::max(comparison.difference, output.difference);
    comparison.numbers.merge(output.tally.numbers);
    tokens.expected += output.tokens.expected;
    tokens.actual += output.tokens.actual;
    if (comparison.note.empty()) comparison.note = output.note;
  }
  if (comparison.difference > Difference::kNonSemantic) comparison.tokens = tokens;

  NumberFigures& numbers = comparison.numbers;
  comparison.agree = ladder_allows(comparison.difference, policy.kind) && numbers.failing == 0;
  Level level = comparison.agree ? kDiffers : kRejected;
  if (too_many_differ(numbers, tokens.expected, policy)) {
    if (comparison.agree) level = kUnequal;
    comparison.agree = false;
    numbers.failing = numbers.unequal;
    if (comparison.note.empty()) {
      comparison.note =
          count_of(numbers.unequal, "unequal pair") + ": more than max_differing allows";
    }
  }
  show_first(outputs, level, comparison);
  return comparison;
}

}  // namespace assay
