// LineKind whether runs printed the same, without having their outputs at hand.
#pragma once

#include "model/capture.h"
#include "model/check_spec.h"
#include "os/checksum.h"

namespace assay {

// Adds what the steps leave of outputs that passed inspection.
void add_fingerprint(const Outputs& outputs, const CheckSpec& spec, Checksum& checksum);

}  // namespace assay
