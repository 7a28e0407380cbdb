// Fortran fills a field with asterisks when its number does not fit. Banners are drawn with them
// too, so only the place on the line tells the two apart.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/text.h"

namespace assay {

// The offset of the first run of asterisks that stands where a number would.
std::optional<size_t> find_overflowed_field(std::string_view line);

// Whether that line of the text has only asterisks, and is as long as a line of decimals beside it.
bool is_overflowed_row(std::string_view text, Span line);

}  // namespace assay
