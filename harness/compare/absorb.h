#pragma once

#include <optional>

#include "model/comparison.h"

namespace assay {

// The smallest bounds, to two digits, under which a comparison would have agreed. Either would do
// alone.
struct AbsorbingTolerance {
  double abs = 0;
  std::optional<double> rel;  // none if a zero became something else
  bool integers = false;      // it also needs `integers: true`
};

// Nothing if no bound would do: the difference is not numeric, or a number became NaN or infinite.
std::optional<AbsorbingTolerance> smallest_tolerance(const Comparison& comparison);

}  // namespace assay
