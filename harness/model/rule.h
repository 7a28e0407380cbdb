// What the rules say, once defaults, rule and mode have been merged. Read once, then never changed.
//
// This folder has the plain values that the others hand on. Start here, and then with
// model/capture.h for one run and model/report.h for what comes of all.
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

inline constexpr const char* kDefaultMode = "default";

enum class Purpose { kCorrectness, kPerformance, kBoth };
constexpr auto names_of(Purpose) { return names("correctness", "performance", "both"); }

// `known_failure`.
struct Pin {
  Verdict verdict = Verdict::kMismatch;
  std::vector<std::string> candidates;  // empty means all
  std::string why;
  Location where;
  // Each of these narrows it.
  std::optional<Stage> stage;
  std::optional<std::string> match;
  std::optional<Policy> within;
  std::optional<std::string> signature;
  bool is_whole = false;           // the signature must be equal, and not only hold these words
  std::vector<std::string> modes;  // empty means all
  bool any_case = false;           // a result that agrees is no surprise
  std::optional<std::string>
      pass;  // only `assay fuzz` finds that out, so elsewhere it covers nothing
};

struct Acceptance {
  std::string id;
  std::string why;
  Location where;
};

struct AuditRule {
  std::vector<std::string> mutate;
  std::vector<Acceptance> accept;
};

// What `golden` gives for one output. Paths are absolute or relative to the project.
struct GoldenFiles {
  std::string output;
  std::vector<std::string> paths;  // those that exist; more than one only by a glob
  std::string to_make;             // if none does, the last name that is no glob
};

struct Mode {
  std::string name;
  Purpose purpose = Purpose::kCorrectness;
  BuildSpec build;
  RunSpec run;
  CheckSpec check;
  std::optional<Timer> timer;
  TimingLimits timing;
  std::optional<std::string> skip;
  std::vector<std::string> variants;  // empty means all
  std::vector<Pin> pins;
  AuditRule audit;
  std::vector<Policy> policies;  // those of `current` that name their candidates
  std::vector<GoldenFiles> golden;
  int repeat = 1;
  bool is_supporting = false;  // it was not asked for, and runs only for the files that it leaves

  bool is_compared() const { return purpose != Purpose::kPerformance && !is_supporting; }
  bool is_timed() const { return purpose != Purpose::kCorrectness && !is_supporting; }
  bool is_compile_only() const { return build.is_the_test; }
  bool has_golden(const std::string& output) const;  // whether such a file exists
  bool applies_to(const std::string& variant) const;
  // Those that name no `pass`, unless the pass is known.
  std::vector<Pin> pins_for(const std::string& candidate, const std::string& pass = "") const;
  bool uses_rounding() const;
  // Of two modes of one benchmark. They run in the order of the rule, the performance modes last.
  bool runs_before(const Mode& other) const {
    return std::pair(purpose == Purpose::kPerformance, this) <
           std::pair(other.purpose == Purpose::kPerformance, &other);
  }
  // Whether the word stands in one of its commands or variables, or in its `stdin`.
  bool mentions(std::string_view word) const;
  const Policy& policy_for(const std::string& candidate) const;
};

struct Benchmark {
  std::string name;
  std::string file;  // relative to the project
  std::optional<BuildSpec> prepare;
  Mode shared;  // the rule's own settings, before those of its modes
  std::vector<Mode> modes;
  std::string rule;  // the name that its cases have in common, or its own
  // The variables that tell its cases apart, and that the rule names nowhere.
  std::vector<std::string> unnamed_variables;
  bool has_all_modes = true;    // false if only some were asked for
  bool inherits_cases = false;  // its `cases` are those of `defaults`

  bool has_timed_mode() const;  // that is not skipped
  const Mode* find_mode(const std::string& mode) const;

  // The index of the first mode that shares its build with this one.
  size_t build_group(const Mode& mode) const;
};

// "hotspot/check", or just "hotspot" for the default mode.
std::string label_of(const std::string& benchmark, const std::string& mode);

}  // namespace assay
