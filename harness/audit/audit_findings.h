// What the reference's own outputs show about a rule.
#pragma once

#include <vector>

#include "audit/audit.h"
#include "audit/hidden_results.h"
#include "judge/reference_lab.h"

namespace assay {

// For the output `name`, which every run must have. The steps are those of Mode::steps_for().
std::vector<HiddenResults> hidden_results_in(const std::string& name, const Mode& mode,
                                             const std::vector<Capture>& runs);

// Each once, however many modes and outputs show it.
std::vector<AuditFinding> findings_of(const std::vector<ModeRuns>& modes);

}  // namespace assay
