// Where the user said that a file holds floats, a few of its elements may be something else: a
// Fortran record often has a count at either end, or is a short word. No tolerance may apply to
// those.
#pragma once

#include <cstdint>

#include "compare/fields/field_reader.h"

namespace assay {

// Whether the element at `index` looks like a count or a word on both sides.
bool are_not_floats(const Section& section, uint64_t index, const char* expected,
                    const char* actual);

}  // namespace assay
