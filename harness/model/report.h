// Everything that a run found: what is stored, merged and rendered. Any string in it may hold text
// that a program printed, so a renderer must escape them all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/invocation.h"
#include "model/provenance.h"
#include "model/timing.h"
#include "model/verdict.h"
#include "model/warning.h"

namespace assay {

// A normalizing step, and how many lines it touched on each side.
struct StepUse {
  std::string step;
  std::string why;
  std::string where;
  uint64_t reference_lines = 0;
  uint64_t candidate_lines = 0;
};

// Where one side's full outputs are, and the command line that makes them again.
struct Reproduction {
  std::string variant;
  std::string outputs;
  std::string command;
};

struct FailedSide {
  Role side = Role::kReference;
  Stage stage = Stage::kRun;
};

// What one side's build took and made.
struct BuildFigures {
  double seconds = 0;
  uint64_t code_bytes = 0;  // the .text and the device code of its executables and libraries
  std::string checksum;     // of their code and data; empty if there are none
  std::string id;           // equal among the results of a run that share this build
};

// What a result has to tell the run as a whole; see judge/suspicions.h.
struct Clues {
  std::string rule;
  std::vector<Warning> suspicions;        // doubts, unless another result clears them
  std::vector<std::string> found_fields;  // the entries of `fields` that found a number
  std::string fingerprint;      // of all that its case printed, if it is suspected for that
  bool is_performance = false;  // its mode is only timed

  bool empty() const { return suspicions.empty() && found_fields.empty() && !is_performance; }
};

struct ResultName {
  std::string benchmark;
  std::string mode;
  std::optional<std::string> candidate;

  auto operator<=>(const ResultName&) const = default;
};

// What `assay triage` found. What it could not tell is empty.
struct Triage {
  std::string cause;
  std::string pass;
  std::string cure;  // the compiler's flags that leave the pass out
  std::string note;  // why an answer is missing

  bool has_answer() const { return !cause.empty() || !pass.empty(); }
};

struct Result {
  std::string benchmark;
  std::string mode;
  std::optional<std::string> candidate;
  Verdict verdict = Verdict::kPass;
  int status = kStatusOk;  // what it adds to the exit status, under the run's flags
  std::string reason;
  std::optional<Moved> moved;
  std::vector<Changed> changed;
  std::vector<Warning> warnings;
  std::optional<Comparison> current;   // reference against candidate
  std::optional<Comparison> baseline;  // baseline against reference
  std::optional<Comparison> rerun;     // reference against itself
  bool wants_timing = false;           // then without `timing` it is left out of the mean
  std::optional<Timing> timing;
  std::string pin;  // the `why` of a known_failure that covers this candidate
  std::string log;  // the end of what a failed command printed; several lines
  std::vector<StepUse> steps;
  std::vector<Reproduction> sides;
  std::string suggestion;  // YAML for the rule; several lines
  std::string next;        // the next command to type
  double seconds = 0;      // spent in this result's commands

  std::optional<Comparison> candidate_baseline;  // baseline against candidate
  std::optional<FailedSide> failure;
  std::optional<BuildFigures> reference_build;
  std::optional<BuildFigures> candidate_build;
  bool is_too_slow = false;  // for --max-slowdown
  Clues clues;               // until they are settled
  std::string signature;     // where the rest does not tell it; read it through signature_of()
  Triage triage;

  ResultName name() const { return {benchmark, mode, candidate}; }

  // The comparison that the verdict rests on, if it found a difference worth showing.
  const Comparison* evidence() const;
};

struct Toolchain {
  std::string variant;
  std::string version;  // the first line that its `version` printed; may be empty
  std::string env;
  std::string baselines;
  std::string version_checksum;  // of all that its `version` printed
};

struct Shard {
  int index = 1;  // from 1
  int count = 1;
  std::string
      plan;  // a checksum of what the whole run was to do; equal in shards that belong together
  std::string variables;  // a checksum of the rules' variables, with what they take from the caller
  std::string sources;    // a checksum of all the benchmarks' sources, also those of other shards
};

struct Report {
  std::string run;
  std::string started;  // ISO 8601, UTC
  double seconds = 0;
  std::string assay_version;
  std::string commit;  // of the project, if it is in git
  std::string hardware;
  std::string reference;
  std::vector<std::string> candidates;
  std::vector<Toolchain> toolchains;
  std::optional<Shard> shard;
  std::string rejudged;              // the run whose outputs were judged again, if so
  std::vector<std::string> folders;  // under the state's runs/, that hold its outputs
  std::vector<Result> results;       // sorted by benchmark
  std::string project;    // tells projects apart that share a state folder; empty if unknown
  std::string origin;     // where that project was cloned from, if it was
  std::string against;    // the revision of --against
  bool whole = false;     // no names narrowed it, so a benchmark that it lacks has left the rules
  Invocation invocation;  // of the commands in its results
  bool needs_timing = false;  // --max-slowdown was given, and is to have checked something
  std::string unstored;       // why this run could not be stored; no part of its JSON

  // Else it is of `kernel eval`, which stores nothing that `assay report` could show.
  bool is_of_a_run() const { return !run.empty(); }
};

// Rewrites its commands for where they will be typed.
void adopt_commands(Result& result, const Invocation& invocation, const Invocation& earlier);
void set_invocation(Report& report, const Invocation& invocation);

// How many results have each verdict.
std::map<Verdict, size_t> summary_of(const Report& report);

struct MeanSpeedup {
  std::optional<double> geomean;
  size_t counted = 0;
  std::vector<std::string> left_out;       // labels
  Quantity quantity = Quantity::kSeconds;  // of all the headlines, if they have one
};

// For each candidate that has a mode to be timed.
std::map<std::string, MeanSpeedup> speedups_of(const Report& report);

}  // namespace assay
