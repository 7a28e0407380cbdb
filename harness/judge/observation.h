// All that is known of one benchmark, mode and candidate. A result is a pure function of this.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/inspection.h"
#include "model/report.h"
#include "model/rule.h"

namespace assay {

struct Observation {
  std::string benchmark;
  std::string mode;
  std::string reference;
  std::optional<std::string> candidate;
  bool compared = true;     // false for a performance mode
  std::optional<Pin> pin;   // the one that covers the failure, or else the first for this candidate
  bool beyond_pin = false;  // the candidate failed in a way that no pin covers

  bool is_compile_only = false;

  // What decides the verdict.
  std::optional<std::string> skipped;  // why
  bool skipped_itself = false;         // by the status of `expect.skip`
  std::optional<std::string> error;    // why it could not be judged
  std::optional<Failure> reference_failure;
  std::optional<Failure> candidate_failure;
  std::optional<HiddenOutput> hidden;
  std::optional<std::string> bad_baseline;       // what is wrong with it
  std::optional<Comparison> current;             // the candidate against the reference
  std::optional<Comparison> baseline;            // the reference against the baseline
  std::optional<Comparison> rerun;               // the reference against its own first run
  std::optional<Comparison> candidate_baseline;  // the candidate against the baseline
  std::vector<Warning> warnings;                 // with the doubts
  bool baseline_is_partial = false;              // some outputs have none

  // What is shown beside it.
  std::string reference_signature;  // of its failure
  std::string candidate_signature;
  std::optional<Moved> moved;
  std::string golden_of_mismatch;  // the golden file that the side which moved differs from
  std::vector<ProvenanceChange> changed;
  bool wants_timing = false;
  std::optional<Timing> timing;
  Clues clues;
  std::vector<StepUse> steps;
  std::vector<Reproduction> sides;
  double seconds = 0;
  int runs = 1;  // of the candidate
  int wrong_runs = 0;
  bool candidate_failed_too = false;  // beside a reference that failed
  std::optional<BuildFigures> reference_build;
  std::optional<BuildFigures> candidate_build;
};

}  // namespace assay
