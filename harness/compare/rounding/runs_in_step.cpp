#include "compare/rounding/runs_in_step.h"

#include <xxhash.h>

#include <algorithm>

#include "compare/blocks.h"
#include "compare/numbers/decimal.h"

namespace assay {
namespace {

// Equal for lines that differ only in their numbers and their spacing.
uint64_t shape_of_line(std::string_view line) {
  uint64_t shape = 0;
  size_t at = 0;
  for (Token token = next_token(line, at); token.kind != Token::Kind::kEnd;
       token = next_token(line, at)) {
    const std::string_view text = token.is_number() ? "0" : token.text;
    shape = XXH3_64bits_withSeed(text.data(), text.size(), shape);
  }
  return shape;
}

std::optional<int> printed_place(const Token& token) {
  const bool is_hexadecimal = token.text.find_first_of("xX") != std::string_view::npos;
  if (token.text.empty() || is_hexadecimal) return std::nullopt;
  // Only a zero or an absurdly long number has a place outside the range of doubles.
  constexpr int64_t kBelowAnyDouble = 2 * DBL_MIN_10_EXP;
  return static_cast<int>(
      std::clamp<int64_t>(last_place_of(token.text), kBelowAnyDouble, DBL_MAX_10_EXP));
}

// An entry of `fields` that has a scope applies to no number until its blocks are known. The runs
// have the same lines, so the blocks of one are those of all.
Calibration blocks_in(const OpenOutput& output, const Reading& reading, const Policy& policy) {
  if (policy.fields.empty()) return {};
  const std::unique_ptr<ByteSource> source = output();
  Input input(*source, reading);
  return find_blocks(input, reading, policy);
}

}  // namespace

RunsInStep::RunsInStep(const OutputRuns& runs, const Reading& reading, Policy policy)
    : policy_(std::move(policy)),
      calibration_(blocks_in(runs.nearest, reading, policy_)),
      nearest_(open(runs.nearest, reading)),
      up_(open(runs.up, reading)),
      down_(open(runs.down, reading)),
      zero_(open(runs.zero, reading)),
      again_(open(runs.again, reading)) {
  advance();
}

RunsInStep::Run RunsInStep::open(const OpenOutput& output, const Reading& reading) const {
  if (!output) return {};
  Run run = {output(), std::make_unique<BoundsFinder>(policy_, reading, calibration_)};
  run.reader = read_numbers(*run.source, reading, *run.finder);
  return run;
}

void RunsInStep::advance() {
  is_imaginary_ = !is_imaginary_ && nearest_.number && nearest_.number->is_complex;
  if (is_imaginary_) return;
  for (Run* run : {&nearest_, &up_, &down_, &zero_, &again_}) {
    if (!run->reader) continue;
    run->number = run->reader->next();
    at_end_ = at_end_ || !run->number;
  }
}

NumberPlace RunsInStep::place() const {
  NumberPlace place = nearest_.number->place;
  place.nth += is_imaginary_;
  return place;
}

bool RunsInStep::is_measured() {
  return nearest_.finder->allowance(nearest_.number->entry, nearest_.number->field).is_measured;
}

uint64_t RunsInStep::column() {
  const OutputNumber& number = *nearest_.number;
  if (number.line.empty()) {
    const std::string& field = number.field->group;
    return XXH3_64bits(field.data(), field.size());
  }
  if (shaped_row_ != number.place.row) shape_ = shape_of_line(number.line);
  shaped_row_ = number.place.row;
  return XXH3_64bits_withSeed(&number.place.nth, sizeof number.place.nth, shape_);
}

std::optional<NumberInRuns> RunsInStep::number() {
  bool is_sound = true;
  bool is_integer = true;
  const auto shown = [&](const Run& run) -> std::optional<RunValue> {
    if (!run.number) return std::nullopt;
    const Token& token = run.number->token;
    const double value = is_imaginary_ ? run.number->imaginary : token.value;
    is_sound = is_sound && std::isfinite(value) && !run.number->is_fill;
    is_integer = is_integer && token.kind == Token::Kind::kInteger;
    return RunValue{value, is_sound ? printed_place(token) : std::nullopt};
  };
  NumberInRuns number = {.nearest = *shown(nearest_),
                         .up = shown(up_),
                         .down = shown(down_),
                         .zero = shown(zero_),
                         .again = shown(again_),
                         .precision = nearest_.number->precision,
                         .column = column()};
  if (!is_sound) return std::nullopt;
  number.is_integer = is_integer;
  return number;
}

}  // namespace assay
