// What the lab does for one side, as a script that needs no assay.
#pragma once

#include <string>

#include "execute/plan.h"

namespace assay {

// For the last side of a plan from plan_reproduction(). No command of the rule is run for this.
std::string reproduction_script(const Plan& plan);

}  // namespace assay
