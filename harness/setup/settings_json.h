// What `assay list` shows of one mode.
#pragma once

#include "base/json_fwd.h"
#include "model/rule.h"

namespace assay {

// A mode's effective settings, under the keys that a rule gives them. What is not set is left out.
Json settings_of(const Benchmark& benchmark, const Mode& mode);

}  // namespace assay
