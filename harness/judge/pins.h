// Whether a `known_failure` covers what a candidate did.
#pragma once

#include "judge/check.h"
#include "model/rule.h"

namespace assay {

// `checked` is of `capture` against `reference`, and found it wrong. `signature` is that of its
// failure, if it has one.
bool pin_covers(const Pin& pin, const Capture& capture, const Check& checked,
                const std::string& signature, const Inspection& reference, const CheckSpec& spec);

}  // namespace assay
