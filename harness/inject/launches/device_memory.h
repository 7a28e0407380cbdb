// The buffers that a program has allocated in one CUDA context, and a hash of each. The context
// must be current, and idle, in every call.
#pragma once

#include <cuda.h>

#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>

namespace assay::launches {

class DeviceMemory {
 public:
  void add(CUdeviceptr address, size_t bytes, size_t number) {
    buffers_[address] = {bytes, number, {}};
  }
  void remove(CUdeviceptr address) { buffers_.erase(address); }

  // Writes a line for each buffer that is new or has changed, and saves it if
  // bisect/questions/launch_values.h asks for that.
  CUresult log_changes(FILE* log);

 private:
  struct Buffer {
    size_t bytes = 0;
    size_t number = 0;
    std::optional<uint64_t> hash;
  };

  // Loads the hashing kernel, and makes room for one zeroed sum for each buffer.
  CUresult prepare();

  std::map<CUdeviceptr, Buffer> buffers_;
  // These are never freed, since they end with the context.
  CUfunction kernel_ = nullptr;
  CUdeviceptr sums_ = 0;
  size_t capacity_ = 0;
};

}  // namespace assay::launches
