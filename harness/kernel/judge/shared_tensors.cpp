#include "kernel/judge/shared_tensors.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "kernel/judge/pieces.h"
#include "kernel/judge/schedule.h"

namespace assay::kernel {
namespace {

DLDataType to_dlpack(Dtype dtype) {
  // Older releases of DLPack have no names for these codes; assay/kernel.h gives them too.
  if (dtype == Dtype::kBool) return {6, 8, 1};
  if (dtype == Dtype::kFloat8E4m3) return {10, 8, 1};
  if (dtype == Dtype::kFloat8E5m2) return {12, 8, 1};
  if (dtype == Dtype::kFloat4E2m1) return {17, 4, 2};
  uint8_t code = is_signed_integer(dtype) ? kDLInt : kDLUInt;
  if (is_float(dtype)) code = kDLFloat;
  if (dtype == Dtype::kBfloat16) code = kDLBfloat;
  if (is_complex(dtype)) code = kDLComplex;
  return {code, static_cast<uint8_t>(8 * size_of(dtype)), 1};
}

TensorLayout layout_of(const Tensor& tensor) {
  TensorLayout layout = {.dtype = tensor.dtype,
                         .dlpack_type = to_dlpack(tensor.dtype),
                         .ndim = static_cast<int32_t>(tensor.shape.size()),
                         .bytes = tensor.bytes()};
  put_text(layout.name, tensor.name);
  std::ranges::copy(tensor.shape, layout.shape.begin());
  return layout;
}

}  // namespace

SharedTensors::SharedTensors(const Workload& workload, const Library& library, size_t slots) {
  put_text(layout_.library, library.path);
  for (const Tensor& output : workload.outputs) {
    TensorLayout& tensor = layout_.outputs.at(layout_.output_count++) = layout_of(output);
    reserve_result(output, slots, tensor);
  }
  for (const WorkloadInput& input : workload.inputs) {
    TensorLayout& tensor = layout_.inputs.at(layout_.input_count++) = layout_of(input.tensor);
    tensor.on_host = input.on_host;
    tensor.mutated = input.mutated;
    tensor.pool_bytes =
        tensor.bytes + (is_windowed(input) ? kPoolSlack * size_of(tensor.dtype) : 0);
    tensor.is_drawn = input.origin == Origin::kDrawn;
    if (tensor.is_drawn && library.on_gpu) tensor.pool_bytes = 0;
    tensor.pool_at = reserve(tensor.pool_bytes);
    if (input.mutated) reserve_result(input.tensor, slots, tensor);
  }
  layout_.sample_bytes = workload.sample.size();
  layout_.sample_at = reserve(layout_.sample_bytes);
  file_ = Descriptor(::memfd_create("tensors", MFD_CLOEXEC));
  if (!file_ || ::ftruncate(file_.get(), static_cast<off_t>(size_)) != 0) {
    fail_on("make", "shared memory");
  }
  void* const memory = ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  if (memory == MAP_FAILED) fail_on("map", "shared memory");
  memory_ = static_cast<char*>(memory);
  // Left to the worker, these page faults would all be taken on one core.
  constexpr uint64_t kPage = 4096;
  in_pieces(size_, [&](uint64_t first, uint64_t end) {
    for (; first < end; first += kPage) memory_[first] = 0;
    return 0;
  });
  std::memcpy(memory_, &layout_, sizeof layout_);
  workload.sample.copy(memory_ + layout_.sample_at, layout_.sample_bytes);
}

SharedTensors::~SharedTensors() { ::munmap(memory_, size_); }

uint64_t SharedTensors::reserve(uint64_t bytes) {
  constexpr uint64_t kCacheLine = 64;
  const uint64_t at = (size_ + kCacheLine - 1) / kCacheLine * kCacheLine;
  size_ = at + bytes;
  return at;
}

// A slot has to hold the result's difference from float64 too.
void SharedTensors::reserve_result(const Tensor& tensor, size_t slots, TensorLayout& layout) {
  layout.slot_bytes = std::max(tensor.bytes(), 2 * tensor.values());
  layout.result_at = reserve(slots * layout.slot_bytes);
  results_.push_back(&layout);
}

}  // namespace assay::kernel
