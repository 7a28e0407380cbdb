// Compares an output with the reference's, element by element.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/judge/bound.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// The byte that float outputs are filled with before a call. It makes a NaN in every float type
// that has one.
constexpr uint8_t kFloatPoison = 0xff;

// Whether arithmetic can give the very NaN that the poison makes, as torch's does for bfloat16 on
// the CPU. An unwritten element then cannot be told from a computed NaN.
constexpr bool is_poison_a_result(Dtype dtype) {
  return dtype == Dtype::kBfloat16 || dtype == Dtype::kFloat8E4m3;
}

// Whether the element is made of the byte that its output was filled with.
bool is_poison(Dtype dtype, const char* element, uint8_t poison);

struct ElementComparison {
  Correctness figures;
  double squares = 0;  // as Bound::allows_squares() takes them
  std::optional<uint64_t> first_failing;
  std::optional<uint64_t> first_fatal;  // unwritten or not finite, which nothing excuses

  bool agrees(const Bound& bound) const;
};

// The two are of one size. NaN agrees only with NaN and an infinity only with itself, and a float
// that was left poisoned is no NaN.
ElementComparison compare_elements(Dtype dtype, std::string_view expected, std::string_view actual,
                                   const Bound& bound, uint8_t poison = kFloatPoison);

void accumulate(Correctness& total, const Correctness& more);

// The magnitudes of a reference's result, which show whether it is fit to compare with.
struct ElementSummary {
  double largest = 0;  // among the finite magnitudes
  double sum = 0;      // of those magnitudes
  uint64_t finite = 0;
  uint64_t non_finite = 0;
  std::optional<uint64_t> first_unwritten;  // among floats

  void add(const ElementSummary& more);
  double mean() const { return finite == 0 ? 0 : sum / static_cast<double>(finite); }
};
ElementSummary summarize_elements(Dtype dtype, std::string_view expected);

// Whether a result of all zeros would pass for the finite values of `expected`. Infinities do not
// count, since they are often a mask, which is easy to reproduce.
bool zeros_agree(Dtype dtype, std::string_view expected, const Bound& bound);

// Whether an error of `max_abs` among values of up to `largest` looks like arithmetic in a narrower
// type, rather than a sum taken in another order.
bool suggests_lower_precision(Dtype dtype, double max_abs, double largest);

}  // namespace assay::kernel
