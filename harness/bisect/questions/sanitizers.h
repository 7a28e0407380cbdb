// Runs the benchmark under the sanitizers that its toolchains have.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bisect/probe/prober.h"

namespace assay::bisect {

struct SanitizerOutcome {
  std::optional<std::string> report;  // with the sanitizer and the side
  bool is_from_candidates_compiler =
      false;            // that compiler is under suspicion, so the report is too
  Words clean;          // the sanitizers that saw a whole run and reported nothing
  std::string problem;  // why a sanitizer that is not `clean` could not check the run
};

SanitizerOutcome run_sanitizers(Prober& prober);

// The first report of undefined behaviour. A leak is none, and neither is a mere crash.
std::optional<std::string> sanitizer_report_in(std::string_view log);

}  // namespace assay::bisect
