// Whether a `known_failure` covers what a candidate did.
#pragma once

#include "judge/check.h"
#include "model/rule.h"

namespace assay {

// `checked` is of `capture` against `reference`, and found it wrong.
bool pin_covers(const Pin& pin, const Capture& capture, const Check& checked,
                const Inspection& reference, const CheckSpec& spec);

}  // namespace assay
