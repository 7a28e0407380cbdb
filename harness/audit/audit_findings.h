// What the reference's own outputs show about a rule.
#pragma once

#include <vector>

#include "audit/audit.h"
#include "audit/hidden_results.h"
#include "lab/reference_runs.h"

namespace assay {

// The policy for most candidates, and then those that name theirs.
std::vector<Policy> current_policies(const Mode& mode);

// For the output `name`, which every run must have; `steady` are more, under made-up clocks. The
// steps are those of CheckSpec::steps_for().
std::vector<HiddenResults> hidden_results_in(const std::string& name, const Mode& mode,
                                             const std::vector<Capture>& runs,
                                             const std::vector<Capture>& steady = {});

// Each once, however many modes and outputs show it. `steady` is empty, or has runs for each mode.
std::vector<AuditFinding> findings_of(const std::vector<Expectation>& modes,
                                      const std::vector<std::vector<Capture>>& steady = {});

}  // namespace assay
