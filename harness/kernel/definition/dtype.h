// The element types of tensors. Elements are little-endian and may lie at any address.
#pragma once

#include <dlpack/dlpack.h>

#include <cstdint>
#include <string>

#include "base/names.h"

namespace assay::kernel {

enum class Dtype {
  kFloat64,
  kFloat32,
  kFloat16,
  kBfloat16,
  kFloat8E4m3,
  kFloat8E5m2,
  kFloat4E2m1,  // as in FlashInfer-Bench and torch, an element is a byte that holds two values
  kInt64,
  kInt32,
  kInt16,
  kInt8,
  kUint64,
  kUint32,
  kUint16,
  kUint8,
  kBool,
};

constexpr auto names_of(Dtype) {
  return names("float64", "float32", "float16", "bfloat16", "float8_e4m3fn", "float8_e5m2",
               "float4_e2m1", "int64", "int32", "int16", "int8", "uint64", "uint32", "uint16",
               "uint8", "bool");
}

constexpr bool is_float(Dtype dtype) { return dtype <= Dtype::kFloat4E2m1; }
constexpr bool has_nan(Dtype dtype) { return dtype < Dtype::kFloat4E2m1; }
constexpr size_t lanes_of(Dtype dtype) { return dtype == Dtype::kFloat4E2m1 ? 2 : 1; }
constexpr bool is_signed_integer(Dtype dtype) { return !is_float(dtype) && dtype <= Dtype::kInt8; }

constexpr size_t size_of(Dtype dtype) {
  constexpr std::array<size_t, 16> kSizes = {8, 4, 2, 2, 1, 1, 1, 8, 4, 2, 1, 8, 4, 2, 1, 1};
  return kSizes[static_cast<size_t>(dtype)];
}

DLDataType to_dlpack(Dtype dtype);

struct Range {
  double least = 0;
  double most = 0;

  bool operator==(const Range&) const = default;
};

// The finite values of the type. For 64-bit integers, the doubles among them.
Range range_of(Dtype dtype);

double load_element(Dtype dtype, const char* element, size_t lane = 0);

// Floats round to the nearest, ties to even, and those with no infinity saturate. For other types,
// `value` must be in their range. Lane 0 must be stored first.
void store_element(Dtype dtype, double value, char* element, size_t lane = 0);

// With every digit that it takes to tell the element from its neighbours.
std::string element_text(Dtype dtype, const char* element);

}  // namespace assay::kernel
