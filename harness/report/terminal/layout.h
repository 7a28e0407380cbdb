// What the parts of the terminal's renderer share.
#pragma once

#include <string>
#include <string_view>

#include "model/timing.h"
#include "report/remarks.h"
#include "report/terminal/palette.h"

namespace assay {

// Appends one line, without blanks at its end.
void add_line(std::string& text, size_t indent, std::string_view line);

std::string padded(std::string_view text, size_t width);

std::string paint_grade(Grade grade, std::string_view text, const Palette& palette);

// The verdict's word in colour, padded to the width of the longest verdict.
std::string verdict_column(std::string_view word, Grade grade, const Palette& palette);

std::string paint_change(Change change, std::string_view text, const Palette& palette);

}  // namespace assay
