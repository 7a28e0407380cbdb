// A build's log may echo a secret, and a program may print one.
#pragma once

#include "base/secrets.h"
#include "model/report.h"

namespace assay {

// In all of the result that a command printed.
void hide_secrets(const Secrets& secrets, Result& result);

}  // namespace assay
