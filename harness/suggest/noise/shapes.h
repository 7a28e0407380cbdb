// The values that are known by their shape: dates, durations, hosts, addresses and toolchains.
#pragma once

#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// In order, and apart from each other. `line` is readable text.
std::vector<LineValue> shaped_values(std::string_view line);

}  // namespace assay
