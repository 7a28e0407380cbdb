// Exact arithmetic on numbers as they are written, for the pairs that doubles cannot decide: in
// binary, 1.1 - 1.0 is more than 0.1.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/policy.h"

namespace assay {

// Whether |actual - expected| <= abs + rel * |expected|. The texts are finite decimal literals, and
// the bounds count as their shortest decimal form.
bool exactly_within(std::string_view expected, std::string_view actual, const Bounds& bounds);

// Whether two decimal literals of any length have the same value.
bool exactly_equal(std::string_view a, std::string_view b);

// The distance of two integers, rounded only at the end. Nothing if one has thousands of digits.
std::optional<double> exact_distance(std::string_view a, std::string_view b);

// The place of a literal's last digit, as a power of ten: -2 for "1.25", and 1 for "1.25e3".
int64_t last_place_of(std::string_view text);

// The power of ten of the last place of the finer literal, if that one has decimals.
std::optional<int64_t> finer_last_place(std::string_view a, std::string_view b);

// Whether the two differ by at most 10 to the power of `place`.
bool exactly_within_one_unit(std::string_view a, std::string_view b, int64_t place);

}  // namespace assay
