// safetensors: a little-endian u64, a JSON header of that length, then the tensors' data with no
// gaps or overlaps. Only the header is read. Each function throws an Error that gives the cause.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "kernel/definition/workload.h"

namespace assay::kernel {

constexpr size_t kSafetensorsLengthBytes = 8;

struct StoredTensor {
  std::string dtype;  // as the format spells it: "F32"
  Shape shape;
  uint64_t begin = 0;  // in the file
  uint64_t end = 0;
};

using StoredTensors = std::map<std::string, StoredTensor>;

// Where the header ends, from the first eight bytes of a file of `file_size`.
uint64_t safetensors_header_end(std::string_view start, uint64_t file_size);

// `start` is the file, at least up to the end of its header.
StoredTensors parse_safetensors(std::string_view start, uint64_t file_size);

// Where in the file the data under `key` begin. They must have the type and shape of `wanted`.
uint64_t locate_tensor(const StoredTensors& tensors, const std::string& key, const Tensor& wanted);

}  // namespace assay::kernel
