// A probe is one build, run and check, which tells whether the fault is still there.
//
// Start this folder with Prober. find_fault.h first reproduces the fault, and builder.h makes every
// build. mixture.h and splice.h make the recipes that mix the two sides' objects and functions.
#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>

#include "bisect/probe/reproduced_fault.h"
#include "bisect/search.h"

namespace assay::bisect {

// Why a question has no answer. The other questions go on.
class Unanswered : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Outcome {
  kAgrees,
  kFault,
  kLesserFault,  // a wrong answer in place of a crash, or a small part of a slowdown
  kNoEvidence    // it did not build, or broke in a way that the candidate does not
};

// An outcome as the reply to a search. A lesser fault is neither a cure nor the fault.
SearchReply is_cured(Outcome outcome);
SearchReply is_faulty(Outcome outcome);

// May be used from several threads.
class Prober {
 public:
  Prober(ProbeBuilder& builder, const ReproducedFault& known, Progress progress);

  ProbeBuilder& builder() const { return builder_; }
  const ReproducedFault& known() const { return known_; }
  size_t builds() const { return builds_; }
  size_t threads() const;

  Outcome probe(const Recipe& recipe);

  // Throws Unanswered unless new probes show the cure and then the fault. The fault comes last,
  // since one that has stopped showing makes anything seem to cure it.
  void confirm(const std::function<bool()>& shows_cure,
               const std::function<bool()>& shows_fault) const;

  // The parts of a probe, for a question that looks at the run itself.
  BuildRef build(const Recipe& recipe, BuildUse use = BuildUse::kOnce);
  Capture run(const BuildRef& build, double timeout, bool observe_gpu = false);

  // The outcome of a build or a compilation that failed with this log.
  Outcome outcome_of_errors(std::string_view log) const;

  // These set the progress line, whose text doing() keeps for the message after Ctrl-C. searching()
  // gives a search the options that do so.
  void show(const std::string& doing);
  SearchOptions searching(const std::string& noun, size_t count);
  const std::string& doing() const { return doing_; }

 private:
  Outcome outcome_of(const BuildRef& build);
  Outcome outcome_of_timing(const BuildRef& build);
  std::optional<Fault> fault_in(Capture capture) const;
  size_t runs_to_trust() const;

  ProbeBuilder& builder_;
  const ReproducedFault& known_;
  Progress progress_;
  std::atomic<size_t> builds_ = 0;
  std::string doing_;
};

}  // namespace assay::bisect
