// Keeps secrets out of reports. A build's log may echo a secret, and a program may print one.
#pragma once

#include "base/secrets.h"
#include "model/report.h"

namespace assay {

// Hides the secrets in each part of the result that may hold what a command printed.
void hide_secrets(const Secrets& secrets, Result& result);

}  // namespace assay
