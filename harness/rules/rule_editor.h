// Adds to a rule file, and leaves its comments, layout, line ends and encoding as they are.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "model/step.h"

namespace assay {

// `additions` is maps of maps that end in lists, whose items go to the end of the lists under the
// same keys in the file. Keys that it lacks are added. The result has been parsed and found to
// differ in nothing else. Throws an Error if no such edit is found, as when an alias shares a list.
std::string with_additions(std::string bytes, const std::string& file, const Json& additions);

// The same for the `normalize` below the keys of `path`, such as "modes" and a name.
std::string with_steps_under(std::string_view bytes, const std::string& file,
                             const std::vector<std::string>& path, const std::vector<Step>& steps);

// Keeps its permissions, and any link that leads to it.
void rewrite_rule_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace assay
