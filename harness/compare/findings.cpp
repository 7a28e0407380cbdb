#include "compare/findings.h"

#include <algorithm>

namespace assay {
namespace {

// Whether the policy can accept that kind of difference. The bounds of numbers are checked
// separately.
bool ladder_allows(Difference difference, PolicyKind policy) {
  switch (policy) {
    case PolicyKind::kExact:
      return difference == Difference::kNone;
    case PolicyKind::kNormalized:
      return difference <= Difference::kNonSemantic;
    case PolicyKind::kTolerance:
    case PolicyKind::kRounding:
      return difference <= Difference::kNumeric;
  }
  return false;
}

// Explains why this output exceeds `max_differing`, if it does. A count applies to the `unequal`
// numbers of all outputs. A percentage applies to each output's own numbers, so that neither words
// nor a large output dilute it.
std::optional<std::string> too_many_differ(const Findings& output, uint64_t unequal,
                                           const Policy& policy) {
  if (!is_tolerant(policy.kind) || !policy.max_differing || output.tally.numbers.unequal == 0)
    return std::nullopt;
  const auto [amount, percent] = *policy.max_differing;
  if (!percent) {
    if (static_cast<double>(unequal) <= amount) return std::nullopt;
    return count_of(unequal, "unequal pair") + ": more than max_differing allows";
  }
  const UnequalShare whole = {"", output.tally.numbers.unequal, output.expected_numbers};
  for (const UnequalShare& share : {whole, output.densest.value_or(whole)}) {
    const double allowed = amount * static_cast<double>(share.numbers) / 100;
    // The limit includes its end, although 0.7% of 1000 comes to just under 7 in binary.
    if (static_cast<double>(share.unequal) <= allowed * (1 + 1e-14)) continue;
    return fmt::format("{} among the {} of {}: more than max_differing allows",
                       count_of(share.unequal, "unequal pair"), count_of(share.numbers, "number"),
                       share.field.empty() ? output.output : share.field);
  }
  return std::nullopt;
}

// A hint for a failure whose likely cause is in the rule, or an empty string.
std::string advice_on(const Findings& output, const Policy& policy) {
  if (output.binary_lines > 0) {
    return "a line that differs holds a NUL, so it is not text, and no tolerance applies to it; "
           "give the output a format: float32, float64, int32, int64, fortran or bytes. For "
           "any other kind of file, 'through' names a command that prints it as text";
  }
  if (output.failed_in_doubt > 0) {
    return fmt::format(
        "it is in doubt which column {} to, so the tightest bounds applied; drop the line that "
        "breaks the table, or put an entry with 'match' first in 'fields'",
        count_of(output.failed_in_doubt, "number") +
            (output.failed_in_doubt == 1 ? " belongs" : " belong"));
  }
  if (policy.kind != PolicyKind::kTolerance || output.tally.refused_integers == 0) return "";
  return fmt::format(
      "in {} both numbers are integers, which must be equal unless 'integers: true' "
      "lets the bounds apply to them",
      count_of(output.tally.refused_integers, "pair"));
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

void show_worst(const std::vector<Findings>& outputs, Comparison& comparison) {
  Severity worst;
  FieldList fields;
  for (const Findings& output : outputs) {
    fields.merge(output.fields, output.output);
    if (!output.worst || output.tally.worst <= worst) continue;
    worst = output.tally.worst;
    comparison.worst = output.worst;
    comparison.worst->output = output.output;
  }
  fields.show_in(comparison);
}

}  // namespace

void Findings::add_field(FieldFigures figures, const Tally& field_tally) {
  if (field_tally.worst > tally.worst) worst = figures.worst;
  tally.merge(field_tally);
  figures.numbers = field_tally.numbers;
  const bool has_no_bound = figures.texts > 0 || !figures.note.empty();
  if (!has_no_bound && figures.numbers.differing == 0) return;
  fields.add(std::move(figures),
             has_no_bound ? Severity{Severity::Rank::kNotANumber} : field_tally.worst);
}

void Findings::reject(Difference kind, DifferencePlace where, std::string explanation) {
  difference = std::max(difference, kind);
  if (note.empty()) note = std::move(explanation);
  if (!evidence[kRejected]) evidence[kRejected] = Evidence{std::move(where), {}};
}

Comparison conclude(const std::vector<Findings>& outputs, const Policy& policy) {
  Comparison comparison = {.policy = policy.kind, .tolerance = describe_tolerance(policy)};
  if (is_tolerant(policy.kind)) comparison.why = policy.why;
  uint64_t unequal = 0;
  for (const Findings& output : outputs) unequal += output.tally.numbers.unequal;
  std::optional<std::string> excess;  // the first
  bool is_within_bounds = true;
  TokenCounts tokens;
  for (const Findings& output : outputs) {
    NumberFigures numbers = output.tally.numbers;
    const bool is_allowed = ladder_allows(output.difference, policy.kind) && numbers.failing == 0;
    is_within_bounds &= is_allowed;
    const std::optional<std::string> too_many = too_many_differ(output, unequal, policy);
    if (too_many) numbers.failing = numbers.unequal;
    if (!excess) excess = too_many;
    comparison.difference = std::max(comparison.difference, output.difference);
    comparison.numbers.merge(numbers);
    if (!is_allowed || numbers.failing > 0)
      comparison.rejected.push_back(
          {output.output, output.difference, numbers, too_many.has_value()});
    tokens.expected += output.tokens.expected;
    tokens.actual += output.tokens.actual;
    if (comparison.note.empty()) comparison.note = output.note;
    if (comparison.note.empty()) comparison.note = advice_on(output, policy);
  }
  if (comparison.difference > Difference::kNonSemantic) comparison.tokens = tokens;

  comparison.agree = is_within_bounds && !excess;
  if (excess && comparison.note.empty()) comparison.note = *excess;
  const Level when_within_bounds = excess ? kUnequal : kDiffers;
  show_first(outputs, is_within_bounds ? when_within_bounds : kRejected, comparison);
  show_worst(outputs, comparison);
  if (policy.kind == PolicyKind::kRounding && comparison.numbers.differing > 0)
    comparison.rounding.emplace();
  return comparison;
}

}  // namespace assay
