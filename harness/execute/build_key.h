// When two builds are the same.
#pragma once

#include <string>

#include "model/rule.h"

namespace assay {

// Equal for the benchmarks that can share their inputs. Empty if it has no `prepare`.
std::string prepare_key(const Benchmark& benchmark);

// Equal for the modes, of any benchmarks, that can share a build. Empty if there is nothing to copy
// or build.
std::string build_key(const Benchmark& benchmark, const Mode& mode);

}  // namespace assay
