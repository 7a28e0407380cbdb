// Shrinks a bundle's source with C-Vise.
#pragma once

#include <optional>
#include <string>

#include "bisect/answers.h"

namespace assay::bisect {

// Throws an Error that says how to get C-Vise, if it is missing.
void require_reducer();

// Replaces the source by the reduced one, so a second call goes on from there. The first original
// stays beside it as NAME.orig. Throws Unanswered, and leaves the source as it was, if the result
// does not pass the bundle's test once more.
Reduction reduce_bundle(const std::string& folder, std::optional<double> seconds, size_t jobs);

}  // namespace assay::bisect
