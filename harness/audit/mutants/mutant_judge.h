// Judges what a mutant printed as a candidate's output would be, and says why it got through.
#pragma once

#include <optional>
#include <string>

#include "audit/audit.h"
#include "lab/reference_runs.h"

namespace assay {

// Why this run would fail as a candidate under `policy`, if it would.
std::optional<std::string> why_rejected(const Expectation& clean, const Capture& capture,
                                        const Policy& policy);

// The same for another run of the reference itself.
std::optional<std::string> why_not_repeated(const Expectation& clean, const Capture& capture);

// What kept a change in a mutant's output from being noticed.
struct HiddenChange {
  Cover cover = Cover::kNotShown;
  std::string reason;
};

// For a run that `policy` did not reject: the step or the tolerance that hid a change, if any.
std::optional<HiddenChange> what_hid_change(const Expectation& clean, const Capture& capture,
                                            const Policy& policy);

}  // namespace assay
