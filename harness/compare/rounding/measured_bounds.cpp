#include "compare/rounding/measured_bounds.h"

#include <algorithm>

namespace assay {

MeasuredBounds::MeasuredBounds(OutputRuns runs, const Reading& reading, const Policy& policy)
    : runs_(std::move(runs)), reading_(reading), model_(policy.factor) {
  for (RunsInStep numbers(runs_, reading, policy); !numbers.at_end(); numbers.advance()) {
    // A number with a bound of its own may be random, and must not widen those of the others.
    if (!numbers.is_measured()) continue;
    if (const auto number = numbers.number()) model_.observe(*number);
  }
  restart();
}

void MeasuredBounds::restart() {
  numbers_.reset();
  figures_ = {.measured = true};
}

Ruling MeasuredBounds::rule_on(const NumberPlace& place, const Token& expected,
                               const Token& actual) {
  Ruling ruling = assay::rule_on(expected, actual, {.tolerant = true});
  ruling.needs_integers = false;
  if (ruling.severity.rank != Severity::Rank::kNoBound) return ruling;
  if (!numbers_) numbers_.emplace(runs_, reading_);
  while (!numbers_->at_end() && numbers_->place() < place) numbers_->advance();
  if (numbers_->at_end() || numbers_->place() != place) return ruling;

  const std::optional<NumberInRuns> number = numbers_->number();
  if (!number) {
    ++figures_.uncertain;
    return ruling;
  }
  const auto as_non_integer =
      number->is_integer && !ruling.integers ? model_.bound_as_non_integer(*number) : std::nullopt;
  RoundingBound range = as_non_integer ? *as_non_integer : model_.bound_for(*number);
  // A baseline's count need not be the reference's, and both must lie among those that were seen.
  if (number->is_integer && !as_non_integer) {
    const double offset = expected.value - number->nearest.value;
    range = {range.below + offset, range.above - offset};
    if (range.below < 0 || range.above < 0) return ruling;
  }
  // Long integers may differ although their doubles do not.
  double bound = std::min(range.above, range.below);
  if (actual.value > expected.value) bound = range.above;
  if (actual.value < expected.value) bound = range.below;

  const bool is_within = ruling.distance <= bound;
  if (!is_within && range.is_uncertain) {
    ++figures_.uncertain;
    return ruling;
  }
  const double ratio = ruling.distance == 0 ? 0 : std::min(ruling.distance / bound, DBL_MAX);
  figures_.worst_ratio = std::max(figures_.worst_ratio, ratio);
  if (is_within) ruling.level = kUnequal;
  if (is_within || bound > 0)
    ruling.severity = {is_within ? Severity::Rank::kWithin : Severity::Rank::kBeyond, ratio};
  return ruling;
}

}  // namespace assay
