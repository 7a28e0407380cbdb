#include "compare/numbers/usual_floats.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace assay {
namespace {

constexpr size_t kLanes = 4;
using Doubles = double __attribute__((vector_size(kLanes * sizeof(double))));
using Floats = float __attribute__((vector_size(kLanes * sizeof(float))));
using Masks = int64_t __attribute__((vector_size(kLanes * sizeof(double))));

// Vectors go by reference, since the way to pass them by value depends on the instruction set.
template <bool kWide>
[[gnu::always_inline]] inline void load_lanes(const char* elements, size_t vector, Doubles& into) {
  if constexpr (kWide) {
    std::memcpy(&into, elements + vector * sizeof into, sizeof into);
  } else {
    Floats narrow;
    std::memcpy(&narrow, elements + vector * sizeof narrow, sizeof narrow);
    into = __builtin_convertvector(narrow, Doubles);
  }
}

[[gnu::always_inline]] inline void raise_lanes(Doubles& most, const Doubles& value) {
  most = most > value ? most : value;
}

[[gnu::always_inline]] inline double most_of(const Doubles& lanes) {
  return std::max(std::max(lanes[0], lanes[1]), std::max(lanes[2], lanes[3]));
}

// A lane that is true is -1.
[[gnu::always_inline]] inline uint64_t count_of_true(const Masks& sum) {
  return static_cast<uint64_t>(-(sum[0] + sum[1] + sum[2] + sum[3]));
}

template <bool kWide>
[[gnu::always_inline]] inline std::optional<double> add_lanes(const FloatStretch& stretch,
                                                              const Bounds bounds, Tally& tally) {
  const size_t vectors = stretch.count / kLanes;
  const double fill = stretch.fill;
  std::array<Doubles, FloatStretch::kMost / kLanes> errors;  // relative; -1 where there is none
  Masks unusual = {};
  Masks differing = {};
  Masks measured = {};
  Doubles max_abs = {};
  Doubles max_rel = {};
  Doubles max_ratio = {};
  Doubles largest = {};
  const Doubles none = {-1, -1, -1, -1};
  for (size_t i = 0; i < vectors; ++i) {
    Doubles expected;
    Doubles actual;
    load_lanes<kWide>(stretch.expected, i, expected);
    load_lanes<kWide>(stretch.actual, i, actual);
    const Masks differs = Masks(expected) != Masks(actual);
    const auto magnitude = Doubles(Masks(expected) & INT64_MAX & differs);
    const auto distance = Doubles(Masks(actual - expected) & INT64_MAX & differs);
    const Doubles bound = bounds.abs + bounds.rel * magnitude;
    const Doubles margin = 4 * DBL_EPSILON * (magnitude + distance + bound) + DBL_MIN;
    unusual |= differs & ~((distance + margin < bound) & (distance > 0) & (expected != fill) &
                           (actual != fill));
    const Masks has_error = magnitude > 0;
    differing += differs;
    measured += has_error;
    errors[i] = has_error ? distance / magnitude : none;
    raise_lanes(max_abs, distance);
    raise_lanes(largest, magnitude);
    raise_lanes(max_rel, errors[i]);
    raise_lanes(max_ratio, Doubles(Masks(distance / bound) & differs));
  }
  const double relative = most_of(max_rel);
  if (count_of_true(unusual) > 0 || relative > DBL_MAX ||
      stretch.differing.value_or(count_of_true(differing)) != count_of_true(differing))
    return std::nullopt;

  NumberFigures& figures = tally.numbers;
  figures.differing += count_of_true(differing);
  figures.unequal += count_of_true(differing);
  figures.zero_expected += count_of_true(differing) - count_of_true(measured);
  figures.max_abs = std::max(figures.max_abs, most_of(max_abs));
  figures.largest = std::max(figures.largest, most_of(largest));
  if (count_of_true(measured) == 0) return most_of(max_ratio);
  if (relative >= figures.max_rel) {
    Doubles at_most = {};
    for (size_t i = 0; i < vectors; ++i) {
      Doubles expected;
      load_lanes<kWide>(stretch.expected, i, expected);
      raise_lanes(at_most, Doubles(Masks(expected) & INT64_MAX & (errors[i] == relative)));
    }
    figures.raise_rel(relative, most_of(at_most));
  }
  tally.profile.raise(stretch.position, relative);
  // Errors mostly span a few decades, so a pass for each is quicker than a histogram.
  uint64_t counted = 0;
  for (size_t decade = ErrorProfile::decade_of(relative); counted < count_of_true(measured);
       --decade) {
    const double least = decade == 0 ? 0 : ErrorProfile::kNextDecade[decade - 1];
    Masks even = {};
    Masks odd = {};
    for (size_t i = 0; i < vectors; i += 2) {
      even += errors[i] >= least;
      odd += errors[i + 1] >= least;
    }
    const uint64_t above = count_of_true(even + odd);
    tally.profile.decades[decade] += above - counted;
    counted = above;
  }
  return most_of(max_ratio);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) std::optional<double> add_lanes_with_avx2(
    const FloatStretch& stretch, const Bounds& bounds, Tally& tally) {
  return stretch.width == 8 ? add_lanes<true>(stretch, bounds, tally)
                            : add_lanes<false>(stretch, bounds, tally);
}
#endif

}  // namespace

std::optional<double> add_usual_floats(const FloatStretch& stretch, const Bounds& bounds,
                                       Tally& tally) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return add_lanes_with_avx2(stretch, bounds, tally);
#endif
  return stretch.width == 8 ? add_lanes<true>(stretch, bounds, tally)
                            : add_lanes<false>(stretch, bounds, tally);
}

uint64_t bucket_end(uint64_t position) {
  return (position | (std::bit_ceil(position / ErrorProfile::kBuckets + 1) - 1)) + 1;
}

PairBatch::Outcome PairBatch::add_to(Tally& tally, const Bounds& bounds, uint64_t position) {
  const size_t size = size_;
  while (size_ % FloatStretch::kStep != 0) push(0, 0);
  const auto bytes_of = [](const auto& values) {
    return reinterpret_cast<const char*>(values.data());
  };
  const auto ratio = add_usual_floats({bytes_of(expected_), bytes_of(actual_), sizeof(double),
                                       std::exchange(size_, 0), position, NAN, size},
                                      bounds, tally);
  Outcome outcome = {ratio.has_value()};
  if (!ratio || Severity{Severity::Rank::kWithin, *ratio} <= tally.worst) return outcome;
  for (size_t i = 0; i < size; ++i) {
    const Severity severity = {
        Severity::Rank::kWithin,
        std::abs(actual_[i] - expected_[i]) / (bounds.abs + bounds.rel * std::abs(expected_[i]))};
    if (severity <= tally.worst) continue;
    tally.worst = severity;
    outcome.worst = i;
  }
  return outcome;
}

}  // namespace assay
