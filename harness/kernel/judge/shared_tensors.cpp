#include "kernel/judge/shared_tensors.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "kernel/judge/schedule.h"

namespace assay::kernel {

SharedTensors::SharedTensors(const Workload& workload, const Library& library) {
  put_text(layout_.library, library.path);
  for (const Input& input : workload.inputs) {
    TensorLayout& tensor = layout_.inputs.at(layout_.input_count++);
    tensor = lay_out(input.tensor, is_windowed(input) ? kPoolSlack : 0);
    tensor.on_host = input.on_host;
  }
  for (const Tensor& output : workload.outputs) {
    layout_.outputs.at(layout_.output_count++) = lay_out(output, 0);
  }

  file_ = Descriptor(::memfd_create("tensors", MFD_CLOEXEC));
  if (!file_ || ::ftruncate(file_.get(), static_cast<off_t>(size_)) != 0) {
    fail_on("make", "shared memory");
  }
  void* const memory = ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  if (memory == MAP_FAILED) fail_on("map", "shared memory");
  memory_ = static_cast<char*>(memory);
  std::memcpy(memory_, &layout_, sizeof layout_);
}

SharedTensors::~SharedTensors() { ::munmap(memory_, size_); }

TensorLayout SharedTensors::lay_out(const Tensor& tensor, uint64_t spare_elements) {
  constexpr uint64_t kCacheLine = 64;
  TensorLayout layout = {.dtype = tensor.dtype,
                         .dlpack_type = to_dlpack(tensor.dtype),
                         .ndim = static_cast<int32_t>(tensor.shape.size()),
                         .bytes = tensor.bytes(),
                         .shared_at = (size_ + kCacheLine - 1) / kCacheLine * kCacheLine,
                         .shared_bytes = tensor.bytes() + spare_elements * size_of(tensor.dtype)};
  put_text(layout.name, tensor.name);
  std::ranges::copy(tensor.shape, layout.shape.begin());
  size_ = layout.shared_at + layout.shared_bytes;
  return layout;
}

}  // namespace assay::kernel
