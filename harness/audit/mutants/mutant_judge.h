// Judges what a mutant printed as a candidate's output would be, and says why it got through.
#pragma once

#include <optional>
#include <string>

#include "audit/audit.h"
#include "judge/reference_lab.h"

namespace assay {

// Why the mode would fail this run as a candidate, if it would.
std::optional<std::string> why_rejected(const ModeRuns& clean, const Capture& capture);

// For a run that was not rejected: the step or the tolerance that hid a change, if there was one.
std::optional<std::pair<Cover, std::string>> what_hid_change(const ModeRuns& clean,
                                                             const Capture& capture);

// For a run that was rejected: a policy under which it would not be, since that one is for some
// candidates only, or takes its bounds from `rounding`.
std::optional<std::pair<Cover, std::string>> what_policy_hid_change(const ModeRuns& clean,
                                                                    const Capture& capture,
                                                                    const RoundingRuns* rounding);

}  // namespace assay
