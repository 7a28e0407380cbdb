// Writes values as a person would write them in a rule. Lines end in LF.
#pragma once

#include <string>

#include "base/json_fwd.h"

namespace assay {

// Writes the value on one line, as in {drop: x}. With `as_json`, keys and texts get double quotes.
std::string flow_yaml(const Json& value, bool as_json);

// Writes maps of maps that end in lists of maps, in block style. Each line starts with `margin`.
// The values inside a list's items are written on one line each.
std::string block_yaml(const Json& value, const std::string& margin);

}  // namespace assay
