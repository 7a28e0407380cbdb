// The phrases in which every format describes a comparison.
#pragma once

#include <string>

#include "model/comparison.h"

namespace assay {

// "4090 numbers differ in 8199 tokens; max abs 20.757, max rel 6.0%".
std::string describe_figures(const Comparison& comparison);

// "stdout:3", or "grid.bin[17]".
std::string describe_place(const FirstDifference& first);

}  // namespace assay
