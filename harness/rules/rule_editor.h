// Adds steps to a rule file, and leaves its comments, layout, line ends and encoding as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/step.h"

namespace assay {

// The file with `steps` at the end of the `normalize` below the keys of `path`, such as "modes" and
// a name. A case that the file lacks is added. The result has been parsed and found to differ in
// nothing else. Throws an Error if no such edit is found, as when the list is shared by an alias.
std::string with_steps_under(std::string_view bytes, const std::string& file,
                             std::vector<std::string> path, const std::vector<Step>& steps);

}  // namespace assay
