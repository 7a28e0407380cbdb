// A doubt is a warning that makes an agreement `unproven`, unless the rule allows it. This applies
// the rule's `allow`, which open_doubt() in model/warning.h then goes by, and words the result.
#pragma once

#include <string>
#include <vector>

#include "model/warning.h"

namespace assay {

// Gives each doubt that the rule allows the rule's reason.
void apply_allowances(const Allowances& allowed, std::vector<Warning>& warnings);

// What was seen, what to change, and the line that would allow it.
std::string describe_doubt(const Warning& doubt);

}  // namespace assay
