#include "kernel/judge/elements.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace assay::kernel {
namespace {

// JSON has no infinity, and an error between two finite numbers can overflow.
double capped(double error) { return std::min(error, std::numeric_limits<double>::max()); }

bool within_tolerance(double error, double expected, const TensorTolerance& tolerance) {
  return std::isfinite(error) && error <= tolerance.abs + tolerance.rel * std::abs(expected);
}

}  // namespace

bool is_poison(Dtype dtype, const char* element, uint8_t poison) {
  return std::all_of(element, element + size_of(dtype),
                     [poison](char byte) { return static_cast<uint8_t>(byte) == poison; });
}

ElementComparison compare_elements(Dtype dtype, std::string_view expected, std::string_view actual,
                                   const TensorTolerance& tolerance) {
  const size_t size = size_of(dtype);
  ElementComparison result;
  Correctness& figures = result.figures;
  figures.compared = expected.size() / size;
  for (uint64_t i = 0; i < figures.compared; ++i) {
    const char* const wanted_at = expected.data() + i * size;
    const char* const got_at = actual.data() + i * size;
    const double wanted = load_element(dtype, wanted_at);
    const double got = load_element(dtype, got_at);
    bool agree = false;
    if (std::isfinite(wanted) && std::isfinite(got)) {
      double error = std::abs(got - wanted);
      if (is_float(dtype)) {
        agree = within_tolerance(error, wanted, tolerance);
      } else {
        // Two 64-bit integers can round to one double.
        agree = std::memcmp(wanted_at, got_at, size) == 0;
        if (!agree) error = std::max(error, 1.0);
      }
      figures.max_abs = std::max(figures.max_abs, capped(error));
      if (wanted != 0)
        figures.max_rel = std::max(figures.max_rel, capped(error / std::abs(wanted)));
    } else {
      ++figures.non_finite;
      agree = wanted == got ||
              (std::isnan(wanted) && std::isnan(got) && !is_poison(dtype, got_at, kFloatPoison));
    }
    if (!agree && figures.failing++ == 0) result.first_failing = i;
  }
  return result;
}

void accumulate(Correctness& total, const Correctness& more) {
  total.max_abs = std::max(total.max_abs, more.max_abs);
  total.max_rel = std::max(total.max_rel, more.max_rel);
  total.compared += more.compared;
  total.failing += more.failing;
  total.non_finite += more.non_finite;
}

ElementSummary survey_elements(Dtype dtype, std::string_view expected,
                               const TensorTolerance& tolerance) {
  const size_t size = size_of(dtype);
  ElementSummary survey;
  for (uint64_t i = 0; i < expected.size() / size; ++i) {
    const char* const element = expected.data() + i * size;
    const double value = load_element(dtype, element);
    if (std::isnan(value)) {
      if (!survey.first_unwritten && is_poison(dtype, element, kFloatPoison)) {
        survey.first_unwritten = i;
      }
      continue;
    }
    // Infinities are often a mask, which is easy to reproduce: the rest must count by itself.
    if (std::isinf(value)) continue;
    survey.any_finite = true;
    survey.largest = std::max(survey.largest, std::abs(value));
    survey.zeros_agree &=
        is_float(dtype) ? within_tolerance(std::abs(value), value, tolerance) : value == 0;
  }
  return survey;
}

bool suggests_lower_precision(Dtype dtype, double max_abs, double largest) {
  // A fifth of the rounding error of the next narrower type: float16 or tf32, and float32.
  if (dtype == Dtype::kFloat32) return largest > 0 && max_abs > 1e-4 * largest;
  if (dtype == Dtype::kFloat64) return largest > 0 && max_abs > 1e-8 * largest;
  return false;
}

}  // namespace assay::kernel
