// Adds steps to a rule file, and leaves its comments, layout, line ends and encoding as they are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/step.h"

namespace assay {

// The file with `steps` at the end of the `normalize` of a mode or, with none, of the rule. The
// result has been parsed and found to differ in nothing else. Throws an Error if no such edit is
// found, as when the list is shared through an alias.
std::string with_steps_added(std::string_view bytes, const std::string& file,
                             const std::optional<std::string>& mode,
                             const std::vector<Step>& steps);

}  // namespace assay
