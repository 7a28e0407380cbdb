// What a policy's `fields` and `lines` entries really apply to, in the reference's outputs.
#pragma once

#include <functional>
#include <vector>

#include "model/capture.h"
#include "model/check_spec.h"
#include "model/report.h"

namespace assay {

struct BoundsUse {
  // `dead-step` for each entry of `fields` that applies to no number, and `whole-line` for each of
  // `lines` that loosens more numbers than its pattern captures.
  std::vector<Warning> warnings;
  std::vector<const FieldBounds*> dead_fields;
  // The entries that did find a number, each by the `subject` that a warning about it would have.
  std::vector<std::string> found_fields;
};

// `outputs` are those that the mode declares, of a run that did not fail. If the policy has no
// `fields` or `lines`, they are not read.
BoundsUse find_bounds_use(const Outputs& outputs, const CheckSpec& spec, const Policy& policy);

// Makes a comparison again, under another policy.
using CompareUnder = std::function<Comparison(const Policy&)>;

// A `dead-field` for each dead entry, if the comparison agrees only thanks to the general bounds.
// The number that the entry was meant for may be among those that they absorbed.
std::vector<Warning> dead_field_doubts(const BoundsUse& use, const Policy& policy,
                                       const Comparison& comparison, const CompareUnder& compare);

}  // namespace assay
