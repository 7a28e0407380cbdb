#include "model/comparison.h"

namespace assay {

std::vector<uint64_t> coordinates_of(uint64_t index, const std::vector<uint64_t>& shape) {
  std::vector<uint64_t> coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0 && shape[axis] > 0; index /= shape[axis])
    coordinates[axis] = index % shape[axis];
  return coordinates;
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
  max_failing_abs = std::max(max_failing_abs, other.max_failing_abs);
  largest = std::max(largest, other.largest);
  raise_rel(other.max_rel, other.at_max_rel);
}

}  // namespace assay
