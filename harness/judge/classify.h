// The verdict, as one pure function of what was observed.
#pragma once

#include <optional>
#include <string>

#include "model/capture.h"
#include "model/report.h"
#include "model/rule.h"

namespace assay {

// Of one benchmark, mode and candidate.
struct Observation {
  std::string reference;
  std::optional<std::string> candidate;
  bool compared = true;  // false for a performance mode
  std::optional<Pin> pin;
  std::optional<std::string> skipped;  // why
  std::optional<Failure> reference_failure;
  std::optional<Failure> candidate_failure;
  std::optional<std::string> hidden;        // why agreement would mean nothing
  std::optional<std::string> bad_baseline;  // what is wrong with it
  std::optional<Comparison> current;
  std::optional<Comparison> baseline;
  std::optional<Comparison> rerun;
};

Verdict classify(const Observation& seen);

// One sentence.
std::string reason_for(Verdict verdict, const Observation& seen);

// Whether the verdict cannot be given before the reference has shown that it agrees with itself.
bool needs_rerun(const Observation& seen);

struct AgreesWithBaseline {
  bool reference = false;
  bool candidate = false;
};

// Nothing if the baseline cannot tell.
std::optional<Moved> who_moved(AgreesWithBaseline agrees);

// Sets the status and, where a flag is its cause, says so in the reason.
void apply_gates(Result& result, const Gates& gates);

}  // namespace assay
