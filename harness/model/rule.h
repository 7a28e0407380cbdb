// A benchmark and its modes: what the rules say, once `defaults`, the rule, the case and the mode
// have been merged. They are read once and then never changed.
//
// This folder holds the plain values that the other folders pass to each other. It touches no file
// and starts no process. docs/reference/glossary.md has its words. Read it in the order of a run:
// - suite.h and this file say what to run. A Mode is a BuildSpec, a RunSpec and a CheckSpec.
// - capture.h is what one run of one variant left behind.
// - comparison.h is what comparing two captures found, and timing.h what timing them measured.
// - report.h has a Result, with a Verdict, for each benchmark, mode and candidate.
// - timeline.h follows one result across runs, and decision.h records changes to baselines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/build_spec.h"
#include "model/check_spec.h"
#include "model/run_spec.h"
#include "model/timer.h"
#include "model/verdict.h"

namespace assay {

// The name of the only mode of a rule that has no `modes`.
inline constexpr const char* kDefaultMode = "default";

// Whether a mode's outputs are compared, its runs are timed, or both.
enum class Purpose { kCorrectness, kPerformance, kBoth };
constexpr auto names_of(Purpose) { return names("correctness", "performance", "both"); }

// One entry of `known_failure`. A failure that it covers has the verdict `known-failure`, and does
// not fail the run.
struct Pin {
  Verdict verdict = Verdict::kMismatch;  // or kCandidateFailed
  std::vector<std::string> candidates;   // empty means all
  std::string why;
  Location where;
  // Each of the fields below narrows what the pin covers.
  std::optional<Stage> stage;
  std::optional<std::string> match;      // a pattern for some line of the failed command's output
  std::optional<Policy> within;          // bounds that a mismatch must stay within
  std::optional<std::string> signature;  // words that the failure's signature must hold
  bool is_whole = false;                 // the signature must be those words and no more
  std::vector<std::string> modes;        // empty means all
  bool any_case = false;  // the bug strikes only some cases, so agreeing is no `unexpected-pass`
  // Words that the name of the faulty compiler pass must hold. Only `assay fuzz` finds the pass, so
  // elsewhere such a pin covers nothing.
  std::optional<std::string> pass;
};

// One entry of `audit.accept`: a finding or a surviving mutant that the rule's author calls
// harmless.
struct Acceptance {
  std::string id;  // as `assay audit` printed it
  std::string why;
  Location where;
};

// A rule's `audit`.
struct AuditRule {
  std::vector<std::string> mutate;  // globs of the source files in which to plant mutants
  std::vector<Acceptance> accept;
};

// The files that a rule's `golden` names for one output. Paths are absolute or relative to the
// project.
struct GoldenFiles {
  std::string output;
  // The files that exist; several if a glob matches several answers.
  std::vector<std::string> paths;
  std::string to_make;  // if none exists, the file to create: the last name that is no glob
};

// One way to run a benchmark, such as a small input that is compared or a large one that is timed.
struct Mode {
  std::string name;
  Purpose purpose = Purpose::kCorrectness;
  BuildSpec build;
  RunSpec run;
  CheckSpec check;
  std::optional<Timer> timer;  // reads the time that the program itself prints
  TimingSpec timing;
  std::optional<std::string> skip;    // the reason not to run this mode
  std::vector<std::string> variants;  // the only variants that it applies to; empty means all
  std::vector<Pin> pins;
  AuditRule audit;
  std::vector<Policy> policies;  // the entries of `current` that name candidates; see policy_for()
  std::vector<GoldenFiles> golden;
  int repeat = 1;  // how often each candidate runs; every run must agree
  // The command line did not select this mode. It runs only because a selected mode may read the
  // files that it leaves.
  bool is_supporting = false;

  bool is_compared() const { return purpose != Purpose::kPerformance && !is_supporting; }
  bool is_timed() const { return purpose != Purpose::kCorrectness && !is_supporting; }
  bool is_compile_only() const { return build.is_the_test; }
  bool has_golden(const std::string& output) const;  // whether a golden file exists for it
  bool applies_to(const std::string& variant) const;
  // The pins that apply to this mode and candidate. A pin that names a compiler pass is left out
  // unless `pass`, the pass that was found faulty, holds its words.
  std::vector<Pin> pins_for(const std::string& candidate, const std::string& pass = "") const;
  // Whether any of its policies is `rounding`, for which the reference needs further runs.
  bool uses_rounding() const;
  // Both modes must be elements of one Benchmark::modes. They run in the order of the rule, except
  // that the performance modes come last.
  bool runs_before(const Mode& other) const {
    return std::pair(purpose == Purpose::kPerformance, this) <
           std::pair(other.purpose == Purpose::kPerformance, &other);
  }
  // Whether the word occurs in the mode's commands, in its variables or in its `stdin`.
  bool mentions(std::string_view word) const;
  // The first of `policies` that names the candidate, or else `check.current`.
  const Policy& policy_for(const std::string& candidate) const;
};

// One program with its inputs: a rule, or one case of a rule that has `each`.
struct Benchmark {
  std::string name;                  // "unit/sum" for the case "sum" of the rule "unit"
  std::string file;                  // the rule's file, relative to the project
  std::optional<BuildSpec> prepare;  // runs once before the builds, and fills $ASSAY_INPUTS
  Mode shared;                       // the rule's own settings, without those of its modes
  std::vector<Mode> modes;
  std::string rule;  // the rule's name; equal to `name` unless this is a case
  // The variables of `each` that differ between the cases, but that no command of the rule names.
  std::vector<std::string> unnamed_variables;
  bool has_all_modes = true;    // false if the command line selected only some modes
  bool inherits_cases = false;  // its `cases` come from `defaults`, and not from the rule

  bool has_timed_mode() const;                           // a skipped mode does not count
  const Mode* find_mode(const std::string& mode) const;  // null if there is none

  // The index of the first mode that shares its build with this one.
  size_t build_group(const Mode& mode) const;
};

// "hotspot/check", or just "hotspot" for the default mode.
std::string label_of(const std::string& benchmark, const std::string& mode);

}  // namespace assay
