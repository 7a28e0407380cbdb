// Whether stored outputs are still those that today's rule would collect.
#pragma once

#include <optional>
#include <string>

#include "model/capture.h"
#include "model/rule.h"

namespace assay {

// Nothing if they are. An output that was stored under the same name may have come from another
// file, or through another command.
std::optional<std::string> why_stale(const ModeCaptures& captures, const Mode& mode);

}  // namespace assay
