// Writes values as a person would write them in a rule. Lines end in LF.
#pragma once

#include <string>

#include "base/json_fwd.h"

namespace assay {

// On one line. With `as_json`, keys and texts have double quotes.
std::string flow_yaml(const Json& value, bool as_json);

// The entries of a map or the items of a list, each line starting with `margin`. The values inside
// a list's items are on one line each.
std::string block_yaml(const Json& value, const std::string& margin);

}  // namespace assay
