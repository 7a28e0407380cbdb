// `assay list`: what would run, without running anything.
#pragma once

#include <string>

#include "base/json_fwd.h"
#include "execute/plan.h"

namespace assay {

// {"reference", "candidates", "benchmarks": [{"benchmark", "file", "modes": [{"mode", …}]}],
// "kernels"}
Json list_project(const Project& project, const RunRequest& request, bool only_timed);

std::string listing_text(const Json& listing);

}  // namespace assay
