// A comparison as text: the figures, the note, the worst pair, and at most `most` lines of the diff
// and of the table of fields.
#pragma once

#include <string>
#include <string_view>

#include "model/comparison.h"
#include "report/terminal/palette.h"

namespace assay {

void add_comparison(std::string& text, const Comparison& comparison, std::string_view legend,
                    size_t most, const Palette& palette, size_t indent);

}  // namespace assay
