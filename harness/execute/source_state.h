// Whether two machines, or one at two times, have the same sources.
#pragma once

#include <string>

#include "execute/plan.h"

namespace assay {

// A checksum of the sources of all the plan's benchmarks. For a source in git it goes by the commit
// and by what `git status` would show, and for any other by all its files but the linked ones.
// Untracked files directly in the project's folder don't count, since reports and logs go there.
std::string checksum_of_sources(const Plan& plan);

}  // namespace assay
