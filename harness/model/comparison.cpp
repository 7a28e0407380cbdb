#include "model/comparison.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace assay {
namespace {

// This runs for every differing number, so it avoids log10: the binary exponent gives the decade to
// within one, and a table settles it.
size_t decade_index(double error) {
  static constexpr std::array<double, ErrorProfile::kDecades> kNextDecade = {
      1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-8,
      1e-7,  1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1,    HUGE_VAL};
  const int exponent = static_cast<int>(std::bit_cast<uint64_t>(error) >> 52) - 1023;
  const int at_least = (exponent * 1233 >> 12) - ErrorProfile::kLowestDecade;
  const auto index = static_cast<size_t>(std::clamp<int>(at_least, 0, ErrorProfile::kDecades - 1));
  return std::min(index + (error >= kNextDecade[index]), ErrorProfile::kDecades - 1);
}

}  // namespace

void ErrorProfile::add(uint64_t position, double relative_error) {
  while (position >= bucket_width * kBuckets) widen();
  double& bucket = worst[position >> std::countr_zero(bucket_width)];
  bucket = std::max(bucket, relative_error);
  ++decades[decade_index(relative_error)];
}

void ErrorProfile::merge(const ErrorProfile& other) {
  length = std::max(length, other.length);
  while (bucket_width < other.bucket_width || length > bucket_width * kBuckets) widen();
  const uint64_t ratio = bucket_width / other.bucket_width;
  for (size_t i = 0; i < kBuckets; ++i)
    worst[i / ratio] = std::max(worst[i / ratio], other.worst[i]);
  for (size_t i = 0; i < kDecades; ++i) decades[i] += other.decades[i];
}

bool ErrorProfile::empty() const {
  return std::ranges::all_of(decades, [](uint64_t count) { return count == 0; });
}

void ErrorProfile::widen() {
  for (size_t i = 0; i < kBuckets; ++i) {
    worst[i] = i < kBuckets / 2 ? std::max(worst[2 * i], worst[2 * i + 1]) : 0;
  }
  bucket_width *= 2;
}

void NumberFigures::merge(const NumberFigures& other) {
  differing += other.differing;
  failing += other.failing;
  unequal += other.unequal;
  integer_pairs += other.integer_pairs;
  zero_expected += other.zero_expected;
  non_finite += other.non_finite;
  max_abs = std::max(max_abs, other.max_abs);
  max_rel = std::max(max_rel, other.max_rel);
}

}  // namespace assay
