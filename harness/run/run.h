// The ways in which a run comes about. Each records it in the history and returns its report.
//
// This folder is `assay run` and `assay merge`. Start here: run/scheduler orders the work, and
// run/benchmark_run takes one benchmark through it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "execute/command_runner.h"
#include "execute/plan.h"
#include "os/file.h"
#include "run/listener.h"
#include "store/runs.h"

namespace assay {

// `parent` is the run that this is a Slurm task of; that one does the recording.
Report run_benchmarks(Plan plan, const std::optional<std::string>& parent,
                      const RunListener& listener, CommandRunner& runner);

// Those of the benchmarks that had a status other than 0 when they last ran, or did not finish.
// Throws an Error if no run is stored.
std::vector<std::string> failed_benchmarks(const Plan& plan, const RunListener& listener);

// Applies today's rules to the outputs of a stored run, by default the latest.
Report rejudge_run(const Project& project, const std::optional<std::string>& id, RunRequest request,
                   const RunListener& listener);

// Runs the shards as one Slurm job array. `options` are for sbatch, after those of suite.yaml.
Report run_on_slurm(const Plan& plan, std::optional<int> shards,
                    const std::vector<std::string>& options, const RunListener& listener);

// From here until it is recorded, --failed counts all that the run has not passed.
void begin_run(const Plan& plan, const Report& report);

// Saves a finished run's captures and, with `record`, the run. A failure goes into its `unstored`,
// so that the report is still shown.
void store_run(const Plan& plan, const RunFolder& folder, const std::vector<ModeCaptures>& captures,
               bool record, Report& report);

// Adds the report to the history, and clears away the outputs of runs that are now too old.
void record_run(const Project& project, const Suite& suite, const Report& report);

}  // namespace assay
