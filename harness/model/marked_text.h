// Cuts a line of a diff where its marks begin and end. A renderer escapes the pieces one by one,
// because escaping the whole line would move the bytes that the marks refer to.
#pragma once

#include <string>
#include <vector>

#include "model/comparison.h"

namespace assay {

struct TextPiece {
  std::string text;  // printable, and never empty
  bool marked = false;
};

// Marks that overlap or reach past the text are cut to fit.
std::vector<TextPiece> pieces_of(const DiffLine& line);

}  // namespace assay
