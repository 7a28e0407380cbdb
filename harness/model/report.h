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

// Which side failed to build or run, and where.
struct FailedSide {
  Role side = Role::kReference;
  Stage stage = Stage::kRun;
  Stage command = Stage::kRun;  // kPrepare, kBuild or kRun; `stage` does not tell for a timeout
};

// What one side's build took and made.
struct BuildFigures {
  double seconds = 0;
  // The size of the .text and device code of its executables and libraries.
  uint64_t code_bytes = 0;
  std::string checksum;  // of their code and data; empty if there are none
  std::string id;        // equal among the results of a run that share this build
};

// Evidence for the doubts that only all the results of a run together can decide, such as that
// every case of a rule prints the same. judge/suspicions.h decides them.
struct Clues {
  std::string rule;
  std::vector<Warning> suspicions;        // they become doubts unless another result clears them
  std::vector<std::string> found_fields;  // the entries of `fields` that found a number
  // A checksum of all that the case printed, if `same-output` is suspected.
  std::string fingerprint;
  bool is_performance = false;  // its mode is only timed

  bool empty() const { return suspicions.empty() && found_fields.empty() && !is_performance; }
};

// Identifies a result within its run.
struct ResultName {
  std::string benchmark;
  std::string mode;
  std::optional<std::string> candidate;  // absent if the run had no candidate

  auto operator<=>(const ResultName&) const = default;
};

// What `assay triage` found out about a failure. A field that it could not tell is empty.
struct Triage {
  std::string cause;
  std::string pass;  // the compiler pass that is at fault
  std::string cure;  // the compiler's flags that leave the pass out
  std::string note;  // why an answer is missing

  bool has_answer() const { return !cause.empty() || !pass.empty(); }
};

// What a run found for one benchmark, mode and candidate.
struct Result {
  std::string benchmark;
  std::string mode;
  std::optional<std::string> candidate;  // absent if the run had no candidate
  Verdict verdict = Verdict::kPass;
  int status = kStatusOk;                 // what it adds to the exit status, under the run's Gates
  std::string reason;                     // one line that explains the verdict
  std::optional<Moved> moved;             // for a mismatch, if a baseline can tell
  std::vector<ProvenanceChange> changed;  // what differs from when the baseline was saved
  std::vector<Warning> warnings;
  std::optional<Comparison> current;   // reference against candidate
  std::optional<Comparison> baseline;  // baseline against reference
  std::optional<Comparison> rerun;     // reference against itself
  // If it has no `timing` after all, it is listed as left out of the mean.
  bool wants_timing = false;
  std::optional<Timing> timing;
  std::string pin;  // the `why` of a known_failure that covers this candidate
  std::string log;  // the end of what a failed command printed; several lines
  std::vector<StepUse> steps;
  std::vector<Reproduction> sides;  // how to look into each side
  std::string suggestion;           // YAML for the rule; several lines
  std::string next;                 // the next command to type
  double seconds = 0;               // spent in this result's commands

  std::optional<Comparison> candidate_baseline;  // baseline against candidate
  std::optional<FailedSide> failure;
  std::optional<BuildFigures> reference_build;
  std::optional<BuildFigures> candidate_build;
  bool is_too_slow = false;  // --max-slowdown failed it
  Clues clues;               // emptied once the run's suspicions are settled
  std::string signature;     // set only if the other fields cannot give it; read signature_of()
  Triage triage;

  ResultName name() const { return {benchmark, mode, candidate}; }

  // Whether a side failed in `prepare` or its build.
  bool failed_before_run() const { return failure && failure->command != Stage::kRun; }

  // Whether it is too slow for --max-slowdown, or could not be timed well enough to tell.
  bool breaks_slowdown_gate() const {
    return is_too_slow || (allows_timing(verdict) && status == kStatusTrouble);
  }

  // The comparison that the verdict rests on, if it found a difference worth showing.
  const Comparison* evidence() const;
};

// What a report records of one variant.
struct Toolchain {
  std::string variant;
  std::string version;  // the first line that its `version` printed; may be empty
  std::string env;
  std::string baselines;         // the name of its set of baselines
  std::string version_checksum;  // of all that its `version` printed
};

// One part of a run, for one machine. Shards can be merged only if their checksums are equal.
struct Shard {
  int index = 1;  // from 1
  int count = 1;
  std::string plan;       // a checksum of what the whole run was to do
  std::string variables;  // a checksum of the rules' variables, with what they take from the caller
  std::string sources;    // a checksum of all the benchmarks' sources, also those of other shards
};

// One `assay run`, with all its results.
struct Report {
  std::string run;      // its id
  std::string started;  // ISO 8601, UTC
  double seconds = 0;
  std::string assay_version;
  std::string commit;  // of the project, if it is in git
  std::string hardware;
  std::string reference;
  std::vector<std::string> candidates;
  std::vector<Toolchain> toolchains;
  std::optional<Shard> shard;
  std::string rejudged;              // the run whose outputs --rejudge judged again, if any
  std::vector<std::string> folders;  // the folders under the state's runs/ that hold its outputs
  std::vector<Result> results;       // sorted by benchmark
  std::string project;    // tells apart the projects that share a state folder; empty if unknown
  std::string origin;     // where that project was cloned from, if it was
  std::string against;    // the revision of --against
  bool whole = false;     // every benchmark was selected, so one that it lacks has left the rules
  Invocation invocation;  // how the commands in its results are spelled
  bool needs_timing = false;  // --max-slowdown was given, so timing nothing is trouble
  std::string unstored;       // why this run could not be stored; no part of its JSON

  // --failed found nothing to run, so having no results is no trouble. Such a run is not stored.
  bool has_nothing_to_retry = false;

  // False for a report of `assay kernel eval`, which stores nothing that `assay report` could show.
  bool is_of_a_run() const { return !run.empty(); }
};

// Rewrites the commands that a result suggests, which `earlier` spelled, as `invocation` spells
// them.
void adopt_commands(Result& result, const Invocation& invocation, const Invocation& earlier);
// Does that for all the results of the report.
void set_invocation(Report& report, const Invocation& invocation);

// How many results have each verdict.
std::map<Verdict, size_t> summary_of(const Report& report);

// The geometric mean of one candidate's headline speedups.
struct MeanSpeedup {
  std::optional<double> geomean;
  size_t counted = 0;
  std::vector<std::string> left_out;  // the labels of the modes that were to be timed, and were not
  Quantity quantity = Quantity::kSeconds;  // kSeconds unless all the headlines share another
};

// By candidate. A candidate with no mode to be timed has no entry.
std::map<std::string, MeanSpeedup> speedups_of(const Report& report);

}  // namespace assay
