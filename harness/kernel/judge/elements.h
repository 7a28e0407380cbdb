// Compares an output with the reference's, element by element.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// The byte that float outputs are filled with before a call. It makes a NaN in every float type
// that has one, and not the one that arithmetic produces.
constexpr uint8_t kFloatPoison = 0xff;

// Whether the element is made of the byte that its output was filled with.
bool is_poison(Dtype dtype, const char* element, uint8_t poison);

struct ElementComparison {
  Correctness figures;
  std::optional<uint64_t> first_failing;
  std::optional<uint64_t> first_fatal;  // unwritten or not finite, which `matched` does not excuse

  bool agrees(const TensorTolerance& tolerance) const;
};

// The two are of one size. NaN agrees only with NaN and an infinity only with itself, and a float
// that was left poisoned is no NaN. Integers and bools agree only if equal.
ElementComparison compare_elements(Dtype dtype, std::string_view expected, std::string_view actual,
                                   const TensorTolerance& tolerance, uint8_t poison = kFloatPoison);

void accumulate(Correctness& total, const Correctness& more);

// What tells whether the reference's output can be a standard for others.
struct ElementSummary {
  double largest = 0;  // finite magnitude
  bool any_finite = false;
  bool zeros_agree = true;
  std::optional<uint64_t> first_unwritten;  // among floats
};

ElementSummary survey_elements(Dtype dtype, std::string_view expected,
                               const TensorTolerance& tolerance);

// Whether an error of `max_abs` among values of up to `largest` looks like arithmetic in a narrower
// type, rather than a sum taken in another order.
bool suggests_lower_precision(Dtype dtype, double max_abs, double largest);

}  // namespace assay::kernel
