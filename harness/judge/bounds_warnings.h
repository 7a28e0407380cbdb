// What a policy's `fields` and `lines` entries really apply to, in the reference's outputs.
#pragma once

#include <vector>

#include "compare/input.h"
#include "compare/options.h"
#include "model/capture.h"
#include "model/check_spec.h"
#include "model/report.h"

namespace assay {

// `dead-step` for each entry of `fields` that applies to no number, and `whole-line` for each of
// `lines` whose pattern captures one. The outputs are declared ones that passed inspection. It
// reads nothing for a policy without such entries.
std::vector<Warning> bounds_warnings(const Outputs& outputs, const CheckSpec& spec,
                                     const Policy& policy);

// The entries of `fields` that apply to no number of one output. It is opened only if there are
// any.
std::vector<Warning> unused_bounds(const OpenOutput& open, const Reading& reading,
                                   const Policy& policy);

}  // namespace assay
