// The smallest bounds, to two digits, under which a comparison would have agreed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"

namespace assay {

// Either bound would do alone.
struct AbsorbingTolerance {
  double abs = 0;
  std::optional<double> rel;     // none if only zeros or numbers near zero call for it
  bool integers = false;         // it also needs `integers: true`
  std::optional<double> scaled;  // for a field; it goes by the largest number that moved
};

struct AbsorbingField {
  std::string name;  // empty for all numbers outside the named fields
  AbsorbingTolerance tolerance;
};

// Nothing if no bound would do: the difference is not numeric, or a number became NaN or infinite.
std::optional<AbsorbingTolerance> smallest_tolerance(const Comparison& comparison);

// The same for each field. Empty if there is none, or too many differ to list.
std::vector<AbsorbingField> smallest_tolerance_by_field(const Comparison& comparison);

}  // namespace assay
