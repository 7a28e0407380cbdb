#include "compare/rounding/measured_bounds.h"

#include <algorithm>
#include <deque>

#include "compare/numbers/decimal.h"

namespace assay {

// The parts of a complex number are two numbers.
class MeasuredBounds::RunsInStep {
 public:
  RunsInStep(const Runs& runs, const Reading& reading, Policy policy = {})
      : policy_(std::move(policy)) {
    for (size_t i = 0; i < runs.size(); ++i) {
      sources_[i] = runs[i]();
      readers_[i] = read_numbers(*sources_[i], reading,
                                 finders_.emplace_back(policy_, reading, calibration_));
    }
    advance();
  }

  bool at_end() const { return std::ranges::count(numbers_, nullptr) > 0; }

  void advance() {
    is_imaginary_ = !is_imaginary_ && !at_end() && numbers_[0]->is_complex;
    for (size_t i = 0; i < numbers_.size() && !is_imaginary_; ++i)
      numbers_[i] = readers_[i]->next();
  }

  NumberPlace place() const {
    NumberPlace place = numbers_[0]->place;
    place.nth += is_imaginary_;
    return place;
  }

  bool is_measured() {
    return finders_[0].allowance(numbers_[0]->entry, numbers_[0]->field).is_measured;
  }

  // Nothing if it is missing or not finite in some run.
  std::optional<Rounded> number() const {
    std::array<double, 4> values = {};
    int64_t finest = INT64_MAX;
    bool is_integer = true;
    for (size_t i = 0; i < values.size(); ++i) {
      const Token& token = numbers_[i]->token;
      values[i] = is_imaginary_ ? numbers_[i]->imaginary : token.value;
      if (!std::isfinite(values[i]) || numbers_[i]->is_fill) return std::nullopt;
      is_integer = is_integer && token.kind == Token::Kind::kInteger;
      const bool is_decimal =
          !token.text.empty() && token.text.find_first_of("xX") == std::string_view::npos;
      finest = std::min(finest, is_decimal ? last_place_of(token.text) : INT64_MIN);
    }
    const double unit = std::min(std::pow(10.0, static_cast<double>(finest)), DBL_MAX);
    return Rounded{
        values[0], values[1], values[2], values[3], unit, is_integer, numbers_[0]->precision};
  }

 private:
  Policy policy_;
  Calibration calibration_;
  std::deque<BoundsFinder> finders_;
  std::array<std::unique_ptr<ByteSource>, 4> sources_;
  std::array<std::unique_ptr<NumberReader>, 4> readers_;
  std::array<const OutputNumber*, 4> numbers_ = {};
  bool is_imaginary_ = false;
};

MeasuredBounds::MeasuredBounds(Runs runs, const Reading& reading, const Policy& policy)
    : runs_(std::move(runs)), reading_(reading), observed_(policy.factor), model_(policy.factor) {
  for (RunsInStep numbers(runs_, reading, policy); !numbers.at_end(); numbers.advance()) {
    // A number with a bound of its own may be random, and must not widen those of the others.
    if (!numbers.is_measured()) continue;
    if (const auto number = numbers.number()) observed_.observe(*number);
  }
  restart();
}

MeasuredBounds::~MeasuredBounds() = default;

void MeasuredBounds::restart() {
  model_ = observed_;
  numbers_.reset();
  figures_ = {.measured = true};
}

Ruling MeasuredBounds::rule_on(const NumberPlace& place, const Token& expected,
                               const Token& actual) {
  Ruling ruling = assay::rule_on(expected, actual, {.tolerant = true});
  ruling.needs_integers = false;
  if (ruling.severity.rank != Severity::Rank::kNoBound) return ruling;
  if (!numbers_) numbers_ = std::make_unique<RunsInStep>(runs_, reading_);
  while (!numbers_->at_end() && numbers_->place() < place) numbers_->advance();
  if (numbers_->at_end() || numbers_->place() != place) return ruling;

  const std::optional<Rounded> number = numbers_->number();
  const double difference = actual.value - expected.value;
  RoundingBound range =
      number ? model_.bound_for(*number, difference) : RoundingBound{.is_uncertain = true};
  if (range.is_uncertain) {
    ++figures_.uncertain;
    return ruling;
  }
  // A baseline's count need not be the reference's, and both must lie among those that were seen.
  if (number && number->is_integer) {
    const double offset = expected.value - number->nearest;
    range = {range.below + offset, range.above - offset};
    if (range.below < 0 || range.above < 0) return ruling;
  }
  // Long integers may differ although their doubles do not.
  const double bound = difference > 0   ? range.above
                       : difference < 0 ? range.below
                                        : std::min(range.above, range.below);
  // A bound is often exactly one printed unit, which the doubles may miss by a hair.
  const double hair = rounding_margin(std::abs(expected.value) + std::abs(actual.value));
  const bool is_within =
      ruling.distance <= bound + (bound > 0 && hair < number->unit / 4 ? hair : 0);
  const double ratio =
      ruling.distance == 0 ? 0 : std::min(ruling.distance / bound, is_within ? 1 : DBL_MAX);
  figures_.worst_ratio = std::max(figures_.worst_ratio, ratio);
  if (is_within) ruling.level = kUnequal;
  if (is_within || bound > 0)
    ruling.severity = {is_within ? Severity::Rank::kWithin : Severity::Rank::kBeyond, ratio};
  return ruling;
}

}  // namespace assay
