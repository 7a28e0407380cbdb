// The values that are known by their shape: dates, durations, hosts, addresses and toolchains.
#pragma once

#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// In order, and apart from each other. `line` is readable text.
std::vector<LineValue> shaped_values(std::string_view line);

// Whether the name of a toolchain or a host runs on into a number that is no version, date or flag.
bool holds_other_number(std::string_view name);

}  // namespace assay
