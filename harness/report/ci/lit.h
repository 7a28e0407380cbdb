#pragma once

#include <string>

#include "model/report.h"

namespace assay {

// The JSON that LLVM's lit writes and its test-suite's compare.py reads. A timed result has the
// candidate's seconds as `exec_time`.
std::string render_lit(const Report& report);

}  // namespace assay
