#include "inject/launches/device_memory.h"

#include <embedded/hash_ptx.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdlib>
#include <string>
#include <vector>

#include "inject/cupti/library.h"

namespace assay::launches {
namespace {

using cupti::call_driver;

// Saves a buffer if assay has asked for this content, which it does by making an empty file named
// BYTES-HASH. Errors are ignored, since assay checks the file's size afterwards.
void save_if_wanted(CUdeviceptr address, size_t bytes, const char* hash) {
  constexpr size_t kPiece = 16 << 20;
  const char* const folder = std::getenv("ASSAY_LAUNCH_BUFFERS");
  if (!folder) return;
  const std::string path = std::string(folder) + "/" + std::to_string(bytes) + "-" + hash;
  FILE* const file = std::fopen(path.c_str(), "r+e");
  if (!file) return;
  const bool is_empty = std::fgetc(file) == EOF;
  std::vector<char> piece;
  for (size_t done = 0; is_empty && done < bytes; done += kPiece) {
    piece.resize(std::min(kPiece, bytes - done));
    if (call_driver("cuMemcpyDtoH_v2", static_cast<void*>(piece.data()),
                    CUdeviceptr{address + done}, piece.size()) != CUDA_SUCCESS)
      break;
    std::fwrite(piece.data(), 1, piece.size(), file);
  }
  std::fclose(file);
}

}  // namespace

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
    if (buffer.hash != *hash) {
      std::array<char, 17> text = {};
      std::snprintf(text.data(), text.size(), "%016" PRIx64, *hash);
      std::fprintf(log, "buffer %zu %zu %s\n", buffer.number, buffer.bytes, text.data());
      save_if_wanted(address, buffer.bytes, text.data());
    }
    buffer.hash = *hash++;
  }
  return CUDA_SUCCESS;
}

}  // namespace assay::launches
