// The types of numbers in arrays and tensors. Elements are little-endian and may lie at any
// address.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "base/names.h"

namespace assay {

// The order matters: the functions below compare values, and index tables by them.
enum class Dtype {
  kComplex128,
  kComplex64,
  kComplex32,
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
  return names("complex128", "complex64", "complex32", "float64", "float32", "float16", "bfloat16",
               "float8_e4m3fn", "float8_e5m2", "float4_e2m1", "int64", "int32", "int16", "int8",
               "uint64", "uint32", "uint16", "uint8", "bool");
}

constexpr bool is_complex(Dtype dtype) { return dtype < Dtype::kFloat64; }
// Real or complex.
constexpr bool is_float(Dtype dtype) { return dtype <= Dtype::kFloat4E2m1; }
constexpr bool has_nan(Dtype dtype) { return dtype < Dtype::kFloat4E2m1; }
constexpr bool is_signed_integer(Dtype dtype) { return !is_float(dtype) && dtype <= Dtype::kInt8; }

// How many values an element holds.
constexpr size_t lanes_of(Dtype dtype) {
  return is_complex(dtype) || dtype == Dtype::kFloat4E2m1 ? 2 : 1;
}

// The type of a complex number's parts. Any other type is its own.
constexpr Dtype real_type_of(Dtype dtype) {
  return is_complex(dtype) ? static_cast<Dtype>(static_cast<int>(dtype) + 3) : dtype;
}
static_assert(real_type_of(Dtype::kComplex64) == Dtype::kFloat32);

constexpr size_t size_of(Dtype dtype) {
  constexpr std::array<size_t, 19> kSizes = {16, 8, 4, 8, 4, 2, 2, 1, 1, 1,
                                             8,  4, 2, 1, 8, 4, 2, 1, 1};
  return kSizes[static_cast<size_t>(dtype)];
}

struct Range {
  double least = 0;
  double most = 0;

  bool operator==(const Range&) const = default;
};

// The finite values of the type. For 64-bit integers, the doubles among them.
Range range_of(Dtype dtype);

// How fine the values of a float type are.
struct Precision {
  double unit;          // the distance from 1 to the next value
  double least_normal;  // below which the steps get no finer
};
Precision precision_of(Dtype dtype);

// `lane` picks one of the values of an element that has two, such as the imaginary part.
double load_element(Dtype dtype, const char* element, size_t lane = 0);

// Floats round to the nearest, ties to even, and those with no infinity saturate. For other types,
// `value` must be in their range. Lane 0 must be stored first.
void store_element(Dtype dtype, double value, char* element, size_t lane = 0);

// With every digit that it takes to tell the element from its neighbours.
std::string element_text(Dtype dtype, const char* element);

}  // namespace assay
