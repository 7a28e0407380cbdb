// The order of `sort`. A number that moves a little keeps its place, however its text changes.
#pragma once

#include <compare>
#include <string_view>

namespace assay {

// Token by token: numbers by value, then NaN, then words and marks by their bytes.
std::weak_ordering order_by_value(std::string_view a, std::string_view b);

}  // namespace assay
