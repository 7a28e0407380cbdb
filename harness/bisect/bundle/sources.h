// The forms in which a bundle can hold the faulty source.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "bisect/probe/mixture.h"

namespace assay::bisect {

// Each array has the reference's, and then the candidate's.
struct SourceForm {
  std::array<std::string, 2> files;  // the same name twice, if one text serves both
  std::array<std::string, 2> texts;
  std::array<Words, 2> compile;  // each lacks "-c", and then the file
  Words language;                // comes before the file
  bool needs_build = false;      // for its headers
};

// The one that is best for a reducer first. It takes a try to tell which of them shows the fault.
std::vector<SourceForm> source_forms(Prober& prober, const Unit& unit);

}  // namespace assay::bisect
