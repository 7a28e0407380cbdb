// The forms in which a bundle can hold the faulty source.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "bisect/probe/mixture.h"

// Where a macro makes the difference there are two texts, NAME.reference.i and NAME.candidate.i,
// which cannot be reduced. If no preprocessed text shows the fault, as can happen with CUDA or
// Fortran, the bundle holds the source as it was written.
namespace assay::bisect {

// In each array the reference comes first, and the candidate second.
struct SourceForm {
  std::array<std::string, 2> files;  // the same name twice, if one text serves both
  std::array<std::string, 2> texts;
  std::array<Words, 2> compile;  // each lacks "-c", and then the file
  Words language;                // comes before the file
  bool needs_build = false;      // the text is not preprocessed, and needs the build's headers
};

// Returns the forms with the best for a reducer first. Only a try tells which of them shows the
// fault.
std::vector<SourceForm> source_forms(Prober& prober, const BuildUnit& unit);

}  // namespace assay::bisect
