#include "kernel/definition/workload.h"

#include <algorithm>

#include "base/text.h"

namespace assay::kernel {

std::optional<uint64_t> bytes_within(const Shape& shape, uint64_t element_size, uint64_t limit) {
  if (std::ranges::count(shape, 0) > 0) return 0;
  uint64_t bytes = element_size;
  for (const int64_t length : shape) {
    if (__builtin_mul_overflow(bytes, length, &bytes)) return std::nullopt;
  }
  return bytes <= limit ? std::optional(bytes) : std::nullopt;
}

std::string shape_text(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

uint64_t Tensor::elements() const {
  uint64_t count = 1;
  for (const int64_t length : shape) count *= static_cast<uint64_t>(length);
  return count;
}

std::string Tensor::element_name(uint64_t index) const {
  Shape place(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    place[axis] = static_cast<int64_t>(index % shape[axis]);
    index /= shape[axis];
  }
  return shape.empty() ? name : name + shape_text(place);
}

bool WorkloadInput::varies() const {
  if (tensor.elements() == 0) return false;
  // Integers from a file are indices or lengths, which no change would leave valid.
  return origin == Origin::kRandom || origin == Origin::kDrawn ||
         (origin == Origin::kSafetensors && is_float(tensor.dtype) && !fixed);
}

std::vector<Tensor> Workload::results() const {
  std::vector<Tensor> all = outputs;
  for (const WorkloadInput& input : inputs) {
    if (input.mutated) all.push_back(input.tensor);
  }
  return all;
}

uint64_t Workload::bytes() const {
  uint64_t total = result_bytes();
  for (const WorkloadInput& input : inputs) total += input.tensor.bytes();
  return total;
}

uint64_t Workload::result_bytes() const {
  uint64_t total = 0;
  for (const Tensor& result : results()) total += result.bytes();
  return total;
}

std::string Workload::label() const {
  return one_line(uuid, 40) + (axes.empty() ? "" : " (" + one_line(axes, 160) + ")");
}

}  // namespace assay::kernel
