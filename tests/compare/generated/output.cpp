#include "compare/generated/output.h"

#include <cmath>

#include "base/glob.h"

namespace assay::generated {

std::string Dice::take(std::vector<std::string>& items) {
  std::swap(items[below(items.size())], items.back());
  std::string item = std::move(items.back());
  items.pop_back();
  return item;
}

double Intent::bound_at(double value) const {
  return bounds.abs + scaled * kFieldSize + bounds.rel * std::abs(value);
}

Output::Output(Dice& dice, Format format) : reading{.format = format}, dice_(dice) {
  general_.bounds = any_bounds();
  policy = {.kind = PolicyKind::kTolerance, .bounds = general_.bounds};
}

// They lie so far apart that a fault under one passes under the next, and are all coarser than a
// float32.
Bounds Output::any_bounds() {
  const auto size = dice_.pick<double>({1e-6, 1e-4, 1e-2});
  return dice_.one_in(4) ? Bounds{.abs = size * kFieldSize} : Bounds{.rel = size};
}

Intent Output::intent_for(const std::string& name, Choices choices) {
  if (dice_.one_in(3)) return general_;
  const std::string glob = glob_for(name);
  if (choices.hide && dice_.one_in(4)) {
    reading.steps.push_back({StepKind::kDropField, glob});
    return {.is_hidden = true};
  }
  Intent intent = {.bounds = any_bounds(), .has_entry = true};
  if (choices.scaled && dice_.one_in(4)) intent.scaled = std::exchange(intent.bounds.rel, 0);
  const bool any_sign = choices.any_sign && dice_.one_in(3);
  intent.is_negated = any_sign && dice_.one_in(2);
  policy.fields.push_back(
      {.name = glob, .bounds = intent.bounds, .scaled = intent.scaled, .any_sign = any_sign});
  return intent;
}

double Output::any_value() {
  const double size = std::pow(kFieldSize, dice_.fraction());
  return dice_.one_in(3) ? -size : size;
}

Value Output::value_of(double expected, const Intent& intent, Freedom freedom) {
  const bool is_free = freedom == Freedom::kFull;
  if (intent.is_hidden) return {expected, is_free ? any_value() : expected};
  const double sign = intent.is_negated ? -1 : 1;
  const double step = dice_.one_in(2) ? intent.bound_at(expected) : -intent.bound_at(expected);
  Value value = {expected, sign * (expected + (is_free ? step / 2 : 0)),
                 sign * (expected + 10 * step), true};
  // Under `any_sign`, a sign that does not go with that of the largest value is a fault too.
  if (intent.is_negated && std::abs(expected) < kFieldSize &&
      std::abs(expected) > 5 * std::abs(step) && dice_.one_in(2))
    value.faulty = expected;
  return value;
}

void Output::add(const std::string& expected, const std::string& actual) {
  pieces_.push_back({expected, actual});
}

void Output::add(const Value& value, const std::function<std::string(double)>& print) {
  if (value.may_be_faulty) faults_.push_back(pieces_.size());
  pieces_.push_back({print(value.expected), print(value.harmless), print(value.faulty)});
}

void Output::add_verdict(const std::string& right, const std::string& wrong) {
  faults_.push_back(pieces_.size());
  pieces_.push_back({right, right, wrong});
}

std::string Output::expected() const {
  std::string text;
  for (const Piece& piece : pieces_) text += piece.expected;
  return text;
}

std::string Output::harmless() const { return faulty(faults_.size()); }

std::string Output::faulty(size_t fault) const {
  std::string text;
  for (size_t i = 0; i < pieces_.size(); ++i)
    text += fault < faults_.size() && faults_[fault] == i ? pieces_[i].faulty : pieces_[i].harmless;
  return text;
}

}  // namespace assay::generated
