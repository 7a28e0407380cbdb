// A fault that has been reproduced: both sides' builds, what the reference prints, and what the
// candidate does instead.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bisect/answers.h"
#include "bisect/probe/builder.h"
#include "judge/check.h"
#include "lab/expectation.h"
#include "model/timing.h"

namespace assay::bisect {

// One side as it was built when the fault showed.
struct BuiltSide {
  Recipe recipe;
  Environment build_environment;
  BuildRef build;
  std::vector<Record> records;  // of the wrapper's calls; none without the wrapper

  const Build& made() const { return build->made(); }
};

struct Fault {
  FaultKind kind = FaultKind::kMismatch;
  std::string description;
  std::set<std::string> errors;   // of a build
  double speedup = 1;             // of a slowdown
  bool output_agrees = false;     // of a slowdown, in a mode that is compared too
  Metric metric = Metric::kWall;  // of a slowdown
};

struct ReproducedFault {
  BuiltSide reference;
  BuiltSide candidate;
  Expectation expected;  // it has no runs if the candidate did not build
  Fault fault;
  std::vector<Capture> candidate_runs;
  size_t wrong_runs = 0;                         // among `candidate_runs`
  std::chrono::steady_clock::time_point ran_at;  // when both sides had run once
  std::string why_no_wrapper;                    // empty if the compiler wrapper could be used

  const Mode& mode() const { return *expected.mode; }
  const Capture& reference_run() const { return expected.runs.front(); }
  const Policy& policy() const { return mode().policy_for(candidate.recipe.variant.rule_name()); }

  bool spans_revisions() const {
    return reference.recipe.variant.revision != candidate.recipe.variant.revision;
  }

  // The seconds after which a probe's run counts as a hang.
  double probe_timeout() const;

  // What is wrong with a run of mode(), if anything. The caller must first rule out a blameless
  // failure.
  std::optional<Fault> fault_in(const Capture& capture) const;

  // The first of `candidate_runs` that shows a fault. Not for a failed build or a slowdown, which
  // have no such run.
  const Capture& first_wrong_run() const;

  // How `capture` differs from `first`, if it does. Both are runs of the same side.
  std::optional<std::string> disagreement(const Capture& first, const Capture& capture) const;
};

}  // namespace assay::bisect
