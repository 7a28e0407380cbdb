// When a step's scope that is still open at the end of an output spoils an agreement.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/step.h"

namespace assay {

// The steps whose scope was still open at the end of an output of one side.
struct OpenScopes {
  const Step* unclosed = nullptr;  // its `until` never matched
  // By output, a step whose scope closed, and then opened again and stayed open.
  std::map<std::string, const Step*> reopened;
};

// Such a scope covers all the rest, and so could hide anything. The only harmless one has opened
// again on both sides alike, as at a last line "Timings were written to ...".
std::optional<std::string> why_scopes_spoil(const OpenScopes& one, const OpenScopes& other);

}  // namespace assay
