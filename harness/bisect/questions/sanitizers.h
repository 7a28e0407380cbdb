// Runs the benchmark under the sanitizers that its toolchains have.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bisect/probe/prober.h"

namespace assay::bisect {

struct Sanitized {
  std::optional<std::string> report;  // with the sanitizer and the side
  bool is_candidates_word = false;    // its compiler, which is under suspicion, made that report
  Words clean;                        // the sanitizers that saw a whole run and reported nothing
  std::string problem;                // with one of the others
};

Sanitized run_sanitizers(Prober& prober);

// The first report of undefined behaviour. A leak is none, and neither is a mere crash.
std::optional<std::string> sanitizer_report_in(std::string_view log);

}  // namespace assay::bisect
