// A tensor whose elements lie at any strides, read as if it were dense and row-major.
#pragma once

#include "kernel/worker/device.h"

namespace assay::kernel {

class StridedView {
 public:
  StridedView() = default;
  // With no strides it is dense. `layout` must outlive this.
  StridedView(const TensorLayout& layout, char* data, const int64_t* byte_strides = nullptr);

  // The address of the byte that a dense tensor would have at `offset`.
  char* address_of(uint64_t offset) const;

  // Copies the elements into host memory, densely.
  void read(Device& device, char* into) const;

 private:
  const TensorLayout* layout_ = nullptr;
  char* data_ = nullptr;
  std::array<int64_t, kMostDimensions> strides_ = {};
  bool dense_ = true;
};

}  // namespace assay::kernel
