// Proposes `drop_field` steps for CSV and JSON outputs. A field is dropped only if each of its
// cells would be masked whole as a line of text, and only if no other field has a name that
// matches.
#pragma once

#include <vector>

#include "model/check_spec.h"
#include "suggest/suggest.h"

namespace assay {

// `outputs` are all those of the mode. One with no runs could not be read, so no step may reach it.
std::vector<SuggestedStep> suggest_dropped_fields(const std::vector<OutputSamples>& outputs,
                                                  const CheckSpec& spec);

}  // namespace assay
