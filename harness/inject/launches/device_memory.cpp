#include "inject/launches/device_memory.h"

#include <embedded/hash_ptx.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <vector>

#include "inject/cupti/library.h"

namespace assay::launches {

using cupti::call_driver;

CUresult DeviceMemory::prepare() {
  if (!kernel_) {
    CUmodule module = nullptr;
    if (const CUresult error =
            call_driver("cuModuleLoadData", &module, static_cast<const void*>(kHashPtx.data())))
      return error;
    if (const CUresult error = call_driver("cuModuleGetFunction", &kernel_, module, "hash"))
      return error;
  }
  if (buffers_.size() > capacity_) {
    if (sums_ != 0) call_driver("cuMemFree_v2", sums_);
    capacity_ = 2 * buffers_.size();
    if (const CUresult error = call_driver("cuMemAlloc_v2", &sums_, capacity_ * sizeof(uint64_t)))
      return error;
  }
  return call_driver("cuMemsetD8_v2", sums_, uint8_t{0}, capacity_ * sizeof(uint64_t));
}

CUresult DeviceMemory::log_changes(FILE* log) {
  constexpr unsigned kThreads = 256;
  constexpr size_t kMostBlocks = 1024;
  if (buffers_.empty()) return CUDA_SUCCESS;
  if (const CUresult error = prepare()) return error;
  CUdeviceptr sum = sums_;
  for (auto& [address, buffer] : buffers_) {
    CUdeviceptr data = address;
    std::array<void*, 3> parameters = {&data, &buffer.bytes, &sum};
    const auto blocks =
        static_cast<unsigned>(std::min(buffer.bytes / (16 * kThreads) + 1, kMostBlocks));
    if (const CUresult error =
            call_driver("cuLaunchKernel", kernel_, blocks, 1U, 1U, kThreads, 1U, 1U, 0U, CUstream{},
                        parameters.data(), static_cast<void**>(nullptr)))
      return error;
    sum += sizeof(uint64_t);
  }
  std::vector<uint64_t> hashes(buffers_.size());
  if (const CUresult error = call_driver("cuMemcpyDtoH_v2", static_cast<void*>(hashes.data()),
                                         sums_, hashes.size() * sizeof(uint64_t)))
    return error;
  auto hash = hashes.begin();
  for (auto& [address, buffer] : buffers_) {
    if (buffer.hash != *hash)
      std::fprintf(log, "buffer %zu %zu %016" PRIx64 "\n", buffer.number, buffer.bytes, *hash);
    buffer.hash = *hash++;
  }
  return CUDA_SUCCESS;
}

}  // namespace assay::launches
