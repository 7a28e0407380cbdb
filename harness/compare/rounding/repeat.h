// How far two runs of one program may differ under the policy `rounding`. Threads that reorder a
// sum move it by a tiny share, but a printed error, such as |sum - 2|, by all of its value. So the
// bound is a share of the output's largest number, which only reading the output tells.
#pragma once

#include <optional>

#include "compare/input.h"
#include "model/policy.h"

namespace assay {

// `policy` with its `of_largest` turned into an absolute bound for this output. Nothing if it has
// none, or if a side cannot be read again.
std::optional<Policy> sized_to_output(const Policy& policy, const Input& expected,
                                      const Input& actual, const Reading& reading);

}  // namespace assay
