#include "kernel/judge/elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "kernel/judge/pieces.h"

namespace assay::kernel {
namespace {

using ValueBlock = std::array<float, kBlockValues>;

// Sums and maxima are kept this many side by side, so that the compiler vectorizes their loops.
constexpr size_t kVectorWidth = 4;
using FloatVector = std::array<float, kVectorWidth>;

// JSON has no infinity, and an error between two finite numbers can overflow.
double capped(double error) { return std::min(error, std::numeric_limits<double>::max()); }

float larger(float one, float other) { return one > other ? one : other; }

// For types without a NaN. A wrong value of one byte may equal the poison by chance, so it counts
// as unwritten only if the element before it is poison too.
bool looks_unwritten(const TensorValues& actual, uint64_t value, uint8_t poison) {
  const Dtype dtype = actual.dtype;
  const char* const element = actual.element_of(value);
  if (has_nan(dtype) || !is_poison(dtype, element, poison)) return false;
  return size_of(dtype) > 1 || dtype == Dtype::kBool ||
         (element > actual.bytes.data() && is_poison(dtype, element - 1, poison));
}

// The fast path. If the whole block is finite and clearly within the bound, it adds the block's
// figures and returns true. It computes in float, so a block that comes close to the bound is left
// to compare_value().
bool count_close_block(const ValueBlock& expected, const ValueBlock& actual, const Bound& bound,
                       ElementComparison& piece) {
  constexpr double kClearly = 0.999;
  constexpr float kTiny = std::numeric_limits<float>::min();
  const auto abs = static_cast<float>(kClearly * bound.abs);
  const auto rel = static_cast<float>(kClearly * bound.rel);
  const float typical = larger(static_cast<float>(bound.typical), kTiny);
  const bool wants_squares = bound.rms > 0;
  const float least_divisor = wants_squares ? typical : 1;
  FloatVector excess = {};
  FloatVector squares = {};
  FloatVector max_abs = {};
  FloatVector max_rel = {};
  for (size_t first = 0; first < kBlockValues; first += kVectorWidth) {
    for (size_t i = 0; i < kVectorWidth; ++i) {
      const float magnitude = std::abs(expected[first + i]);
      const float error = std::abs(actual[first + i] - expected[first + i]);
      const float share = error / larger(magnitude, least_divisor);
      excess[i] = larger(excess[i], error - (abs + rel * larger(magnitude, typical)));
      squares[i] += share * share;
      max_abs[i] = larger(max_abs[i], error);
      max_rel[i] = larger(max_rel[i], error / (magnitude + (magnitude == 0 ? INFINITY : 0)));
    }
  }
  for (size_t i = 0; i < kVectorWidth; ++i) {
    if (excess[i] > 0 || !std::isfinite(squares[i]) || !std::isfinite(max_rel[i])) return false;
  }
  for (size_t i = 0; i < kVectorWidth; ++i) {
    if (wants_squares) piece.squares += squares[i];
    piece.figures.max_abs = std::max<double>(piece.figures.max_abs, max_abs[i]);
    piece.figures.max_rel = std::max<double>(piece.figures.max_rel, max_rel[i]);
  }
  return true;
}

// The slow path, for one value. It adds the value's figures, and returns whether the two agree.
bool compare_value(const TensorValues& expected, const TensorValues& actual, uint64_t value,
                   const Bound& bound, ElementComparison& piece) {
  const Dtype dtype = expected.dtype;
  Correctness& figures = piece.figures;
  const double wanted = expected[value];
  const double got = actual[value];
  if (!std::isfinite(wanted) || !std::isfinite(got)) {
    ++figures.non_finite;
    if (wanted == got) return true;
    if (std::isnan(wanted) && std::isnan(got) &&
        (is_poison_a_result(dtype) || !is_poison(dtype, actual.element_of(value), kFloatPoison)))
      return true;
    figures.gave_infinity |= std::isinf(got);
    figures.gave_nan |= std::isnan(got);
    return false;
  }
  // Two 64-bit integers can round to one double.
  if (is_float(dtype)
          ? wanted == got
          : std::memcmp(expected.element_of(value), actual.element_of(value), size_of(dtype)) == 0)
    return true;
  const double error = std::max(std::abs(got - wanted), is_float(dtype) ? 0.0 : 1.0);
  figures.max_abs = std::max(figures.max_abs, capped(error));
  if (wanted != 0) figures.max_rel = std::max(figures.max_rel, capped(error / std::abs(wanted)));
  if (bound.rms > 0) piece.squares += std::pow(error / bound.size_of(wanted), 2);
  return (is_float(dtype) || bound.is_for_integers_too) && bound.allows(error, wanted);
}

// Adds the block to the summary and returns true, if all of it is finite.
bool count_finite_block(const ValueBlock& block, ElementSummary& piece) {
  FloatVector sum = {};
  FloatVector largest = {};
  for (size_t first = 0; first < kBlockValues; first += kVectorWidth) {
    for (size_t i = 0; i < kVectorWidth; ++i) {
      sum[i] += std::abs(block[first + i]);
      largest[i] = larger(largest[i], std::abs(block[first + i]));
    }
  }
  if (!std::ranges::all_of(sum, [](float part) { return std::isfinite(part); })) return false;
  for (size_t i = 0; i < kVectorWidth; ++i)
    piece.add({largest[i], sum[i], kBlockValues / kVectorWidth});
  return true;
}

}  // namespace

bool is_poison(Dtype dtype, const char* element, uint8_t poison) {
  return std::all_of(element, element + size_of(dtype),
                     [poison](char byte) { return static_cast<uint8_t>(byte) == poison; });
}

bool ElementComparison::agrees(const Bound& bound) const {
  return !first_fatal && bound.allows_failing(figures.failing, figures.compared) &&
         bound.allows_squares(squares, figures.compared - figures.non_finite);
}

ElementComparison compare_elements(Dtype dtype, std::string_view expected, std::string_view actual,
                                   const Bound& bound, uint8_t poison) {
  const TensorValues wanted = {dtype, expected};
  const TensorValues got = {dtype, actual};
  const auto compare_piece = [&](uint64_t first, uint64_t end) {
    ElementComparison piece = {{.compared = end - first}};
    ValueBlock one;
    ValueBlock other;
    for (; first < end; first += kBlockValues) {
      if (first + kBlockValues <= end && wanted.decode(first, one)) {
        const bool are_equal = std::memcmp(wanted.element_of(first), got.element_of(first),
                                           kBlockValues * size_of(dtype)) == 0;
        ElementSummary unused;  // equal blocks agree if they are finite
        if (are_equal ? count_finite_block(one, unused)
                      : got.decode(first, other) && count_close_block(one, other, bound, piece))
          continue;
      }
      for (uint64_t i = first; i < std::min(first + kBlockValues, end); ++i) {
        if (compare_value(wanted, got, i, bound, piece)) continue;
        if (piece.figures.failing++ == 0) piece.first_failing = i / lanes_of(dtype);
        if (!piece.first_fatal && (!std::isfinite(got[i]) || !std::isfinite(wanted[i]) ||
                                   looks_unwritten(got, i, poison)))
          piece.first_fatal = i / lanes_of(dtype);
      }
    }
    return piece;
  };
  ElementComparison whole;
  for (const ElementComparison& piece : in_pieces(wanted.count(), compare_piece)) {
    accumulate(whole.figures, piece.figures);
    whole.squares += piece.squares;
    if (!whole.first_failing) whole.first_failing = piece.first_failing;
    if (!whole.first_fatal) whole.first_fatal = piece.first_fatal;
  }
  return whole;
}

void accumulate(Correctness& total, const Correctness& more) {
  total.max_abs = std::max(total.max_abs, more.max_abs);
  total.max_rel = std::max(total.max_rel, more.max_rel);
  total.compared += more.compared;
  total.failing += more.failing;
  total.non_finite += more.non_finite;
  total.gave_infinity |= more.gave_infinity;
  total.gave_nan |= more.gave_nan;
}

void ElementSummary::add(const ElementSummary& more) {
  largest = std::max(largest, more.largest);
  sum = capped(sum + more.sum);
  finite += more.finite;
  non_finite += more.non_finite;
  if (!first_unwritten) first_unwritten = more.first_unwritten;
}

ElementSummary summarize_elements(Dtype dtype, std::string_view expected) {
  const TensorValues values = {dtype, expected};
  const auto summarize_piece = [&](uint64_t first, uint64_t end) {
    ElementSummary piece;
    ValueBlock block;
    for (; first < end; first += kBlockValues) {
      if (first + kBlockValues <= end && values.decode(first, block) &&
          count_finite_block(block, piece))
        continue;
      for (uint64_t i = first; i < std::min(first + kBlockValues, end); ++i) {
        const double magnitude = std::abs(values[i]);
        if (std::isfinite(magnitude)) {
          piece.add({magnitude, magnitude, 1});
        } else if (!is_poison_a_result(dtype) &&
                   is_poison(dtype, values.element_of(i), kFloatPoison)) {
          piece.add({.non_finite = 1, .first_unwritten = i / lanes_of(dtype)});
        } else {
          ++piece.non_finite;
        }
      }
    }
    return piece;
  };
  ElementSummary whole;
  for (const ElementSummary& piece : in_pieces(values.count(), summarize_piece)) whole.add(piece);
  return whole;
}

bool zeros_agree(Dtype dtype, std::string_view expected, const Bound& bound) {
  const TensorValues values = {dtype, expected};
  const uint64_t count = values.count();
  uint64_t failing = 0;
  double squares = 0;
  for (uint64_t i = 0; i < count; ++i) {
    const double value = values[i];
    if (!std::isfinite(value) || value == 0) continue;
    failing += !is_float(dtype) || !bound.allows(std::abs(value), value);
    squares += std::pow(value / bound.size_of(value), 2);
    if (!bound.allows_failing(failing, count) || !bound.allows_squares(squares, count))
      return false;
  }
  return true;
}

bool suggests_lower_precision(Dtype dtype, double max_abs, double largest) {
  // A fifth of the rounding error of the next narrower type: float16 or tf32, and float32.
  if (dtype == Dtype::kFloat32) return largest > 0 && max_abs > 1e-4 * largest;
  if (dtype == Dtype::kFloat64) return largest > 0 && max_abs > 1e-8 * largest;
  return false;
}

}  // namespace assay::kernel
