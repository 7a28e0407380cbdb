// The phrases in which every format describes a comparison.
#pragma once

#include <string>

#include "model/comparison.h"

namespace assay {

// "4090 numbers differ in 8199 tokens; max abs 20.757, max rel 6.0%".
std::string describe_figures(const Comparison& comparison);

// "stdout:3", "grid.bin[17]", "log:12 Press" or "out.h5 step/temp[1, 2, 0]".
std::string describe_place(const DifferencePlace& first);

// "[1, 2, 0]", for any element of the field that holds `place`. Empty for a scalar.
std::string describe_coordinates(const DifferencePlace& place, uint64_t index);

// "1.5 -> 1.6".
std::string describe_change(const DifferencePlace& place);

// "worst: stdout:701: 1.0 -> 1.4". Empty if that is the first difference, or in the table of
// fields.
std::string describe_worst(const Comparison& comparison);

std::string format_relative(double error);
constexpr bool reads_as_percent(double error) { return error >= 0.001 && error < 100; }

}  // namespace assay
