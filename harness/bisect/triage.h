// `assay triage`: asks `cause` and `pass` of each wrong answer of the latest run. A pass that was
// found for one is tried first for the others, so that only a new cause costs a search.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bisect/answers.h"
#include "model/report.h"
#include "rules/project.h"

namespace assay::bisect {

struct TriageRequest {
  std::vector<std::string> benchmarks;  // names or globs; none means all
  size_t jobs = 1;
  std::optional<double> seconds;
};

struct TriageOutcome {
  Report report;  // as it is now stored
  size_t triaged = 0;
  size_t left = 0;  // for lack of time, or after Ctrl-C
  size_t probes = 0;
};

// The part of the answers that is stored with a result.
Triage triage_of(const Answers& answers);

// Results that have an answer from an earlier triage keep it.
TriageOutcome run_triage(const Project& project, const TriageRequest& request,
                         const Progress& progress);

}  // namespace assay::bisect
