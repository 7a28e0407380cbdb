#include "kernel/worker/strided_view.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace assay::kernel {

StridedView::StridedView(const TensorLayout& layout, char* data, const int64_t* byte_strides)
    : layout_(&layout), data_(data) {
  auto dense_stride = static_cast<int64_t>(size_of(layout.dtype));
  for (int32_t axis = layout.ndim; byte_strides && layout.bytes > 0 && axis-- > 0;) {
    strides_[axis] = byte_strides[axis];
    dense_ &= layout.shape[axis] == 1 || strides_[axis] == dense_stride;
    dense_stride *= layout.shape[axis];
  }
}

char* StridedView::address_of(uint64_t offset) const {
  if (dense_) return data_ + offset;
  const size_t size = size_of(layout_->dtype);
  char* address = data_ + offset % size;
  auto index = static_cast<int64_t>(offset / size);
  for (int32_t axis = layout_->ndim; axis-- > 0; index /= layout_->shape[axis]) {
    address += index % layout_->shape[axis] * strides_[axis];
  }
  return address;
}

void StridedView::read(Device& device, char* into) const {
  if (layout_->bytes == 0) return;
  if (dense_) return device.copy(into, data_, layout_->bytes);
  const size_t size = size_of(layout_->dtype);
  StridedView on_host = *this;
  if (device.dlpack_device().device_type != kDLCPU) {
    int64_t lowest = 0;
    int64_t highest = 0;
    for (int32_t axis = 0; axis < layout_->ndim; ++axis) {
      (strides_[axis] < 0 ? lowest : highest) += (layout_->shape[axis] - 1) * strides_[axis];
    }
    static std::vector<char> extent;
    extent.resize(static_cast<size_t>(highest - lowest) + size);
    device.copy(extent.data(), data_ + lowest, extent.size());
    on_host.data_ = extent.data() - lowest;
  }
  for (uint64_t at = 0; at < layout_->bytes; at += size) {
    std::memcpy(into + at, on_host.address_of(at), size);
  }
}

}  // namespace assay::kernel
