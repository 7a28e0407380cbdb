// Proposes the smallest bounds, rounded up to two digits, under which a comparison would have
// agreed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"

namespace assay {

// Each of `abs`, `rel` and `scaled` would be enough by itself.
struct AbsorbingTolerance {
  double abs = 0;
  std::optional<double> rel;     // none if only zeros or numbers near zero call for it
  bool integers = false;         // it also needs `integers: true`
  std::optional<double> scaled;  // a share of the largest number that moved
};

struct AbsorbingField {
  std::string name;  // empty for all numbers outside the named fields
  AbsorbingTolerance tolerance;
};

// Nothing if no bound would do: the difference is not numeric, or a number became NaN or infinite.
std::optional<AbsorbingTolerance> smallest_tolerance(const Comparison& comparison);

// The smallest tolerance for each field that differs. Empty if no bound would do, or if too many
// fields differ to list them.
std::vector<AbsorbingField> smallest_tolerance_by_field(const Comparison& comparison);

}  // namespace assay
