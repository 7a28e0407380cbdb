// The values that are known by their shape: dates, durations, hosts, addresses and toolchains.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// The values on the line that have such a shape, from left to right and with no overlap. `line` is
// the text of a ReadableLine.
std::vector<LineValue> shaped_values(std::string_view line);

// A pattern that captures the name of this host, with any domain, wherever a line has it. Nothing
// if the name has no letter.
std::optional<std::string> pattern_of_host(std::string_view host);

}  // namespace assay
