// What every format says of a group of failures. All of it is printable and bounded.
#pragma once

#include <string>
#include <vector>

#include "model/groups.h"

namespace assay {

// "cause rounding, pass tree-vect", and why an answer is missing. Empty before a triage.
std::string describe_triage(const Triage& triage);

// " and 19 more", to follow the example's title.
std::string describe_others(const Group& group);

// The example's reason or its pin, where the signature alone would not tell what is the matter.
std::string describe_example(const Result& example);

// The command `assay triage`, if several mismatches have not been triaged yet. Otherwise empty.
std::string triage_command_for(const Report& report);

}  // namespace assay
