// Finds out whether outputs differ only by one replacement of words, such as a new version.
#pragma once

#include <functional>

#include "model/capture.h"

namespace assay {

// Compares these expected outputs with the same actual ones, in the same way, as before.
using CompareAgain = std::function<Comparison(const Outputs& expected)>;

// Takes the words that first differ, and compares again with them replaced in `expected`.
std::optional<Replacement> find_replacement(const Comparison& comparison, Outputs expected,
                                            const CompareAgain& compare);

}  // namespace assay
