// A doubt is a warning that makes an agreement `unproven`, unless the rule allows it. This is the
// one place that decides which do, and what the result then says.
#pragma once

#include <string>
#include <vector>

#include "model/warning.h"

namespace assay {

// Gives each doubt that the rule allows the rule's reason.
void apply_allowances(const Allowances& allowed, std::vector<Warning>& warnings);

// The first doubt that is not allowed. Null if there is none.
const Warning* open_doubt(const std::vector<Warning>& warnings);

// What was seen, what to change, and the line that would allow it.
std::string describe_doubt(const Warning& doubt);

}  // namespace assay
