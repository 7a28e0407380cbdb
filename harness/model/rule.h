// What the rules say, once defaults, rule and mode have been merged. Read once, then never changed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"
#include "model/output.h"
#include "model/policy.h"
#include "model/step.h"
#include "model/timer.h"
#include "model/verdict.h"

namespace assay {

inline constexpr const char* kDefaultMode = "default";

struct Expectations {
  int exit = 0;
  std::vector<std::string> match;
  std::vector<std::string> forbid;
  std::optional<uint64_t> min_numbers;
  bool allow_nan = false;
};

enum class Purpose { kCorrectness, kPerformance, kBoth };
constexpr auto names_of(Purpose) { return names("correctness", "performance", "both"); }

// `known_failure`.
struct Pin {
  Verdict verdict = Verdict::kMismatch;
  std::vector<std::string> candidates;  // empty means all
  std::string why;
  Location where;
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

// The folder to copy, and how.
struct Source {
  std::string folder;  // absolute or relative to the project; empty means none
  std::string dir;
  std::vector<std::string> link;

  bool operator==(const Source&) const = default;
};

struct Mode {
  std::string name;
  Purpose purpose = Purpose::kCorrectness;
  Source source;
  std::optional<Command> build;
  Command run;
  std::vector<EnvironmentLevel> env;  // of defaults, rule and mode, where they have one
  std::string stdin_file;
  std::vector<OutputRule> outputs = {{.file = kStdout}};
  double timeout = 600;
  uint64_t max_output = 8'000'000'000;
  std::vector<Step> normalize;
  Expectations expect;
  Policy current;
  Policy baseline;
  std::optional<Timer> timer;
  TimingLimits timing;
  std::optional<std::string> skip;
  std::vector<std::string> variants;  // empty means all
  std::optional<Pin> pin;
  AuditRule audit;

  bool is_compared() const { return purpose != Purpose::kPerformance; }
  bool is_timed() const { return purpose != Purpose::kCorrectness; }
  bool applies_to(const std::string& variant) const;
  bool shares_build_with(const Mode& other) const;
  const Pin* pin_for(const std::string& candidate) const;

  // The format and the steps of the output that goes by `output`.
  Format format_of(const std::string& output) const;
  bool step_applies(const Step& step, const std::string& output) const;
  std::vector<Step> steps_for(const std::string& output) const;
};

struct Benchmark {
  std::string name;
  std::string file;  // relative to the project
  std::optional<Command> prepare;
  Mode shared;  // the rule's own settings, under which `prepare` runs
  std::vector<Mode> modes;

  const Mode* find_mode(const std::string& mode) const;
};

// "hotspot/check", or just "hotspot" for the default mode.
std::string label_of(const std::string& benchmark, const std::string& mode);

}  // namespace assay
