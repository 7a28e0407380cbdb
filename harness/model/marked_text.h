// A line of a diff, cut where its marks begin and end. Escaping moves bytes, so it has to be done
// piece by piece.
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
