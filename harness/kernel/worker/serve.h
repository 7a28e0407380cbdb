#pragma once

#include "kernel/worker/code.h"

namespace assay::kernel {

// Answers the judge on the open channel until it has gone, and then ends the process.
[[noreturn]] void serve(Code& code);

}  // namespace assay::kernel
