// What the reference's own outputs show about a rule.
#pragma once

#include <vector>

#include "audit/audit.h"
#include "audit/hidden_results.h"
#include "lab/reference_runs.h"

namespace assay {

// All of the mode's `current` policies: the general one, and then those that name candidates.
std::vector<Policy> current_policies(const Mode& mode);

// The steps that hide results in the output `name`, by their indices in CheckSpec::steps_for().
// Empty unless all of `runs` have that output. `faked` are further runs under fake clocks.
std::vector<HiddenResults> hidden_results_in(const std::string& name, const Mode& mode,
                                             const std::vector<Capture>& runs,
                                             const std::vector<Capture>& faked = {});

// Each finding once, however many modes and outputs show it. `faked` is empty, or has the runs
// under fake clocks for each mode.
std::vector<AuditFinding> findings_of(const std::vector<Expectation>& modes,
                                      const std::vector<std::vector<Capture>>& faked = {});

}  // namespace assay
