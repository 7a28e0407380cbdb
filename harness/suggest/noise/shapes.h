// The values that are known by their shape: dates, durations, hosts, addresses and toolchains.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// In order, and apart from each other. `line` is readable text.
std::vector<LineValue> shaped_values(std::string_view line);

// Captures the name of that host, with any domain, wherever a line has it. As a value it is masked,
// and is left open in the patterns for the rest of its line.
std::optional<std::string> pattern_of_host(std::string_view host);

}  // namespace assay
