// The ways in which a run comes about. Each records it in the history and returns its report.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "execute/command_runner.h"
#include "execute/plan.h"
#include "os/file.h"

namespace assay {

// Told of a run as it goes, possibly from several threads.
struct RunListener {
  std::function<void(const Plan&, const Report&)> started;  // the report has no results yet
  std::function<void(const std::vector<Result>&)> judged;
  Progress progress;
  std::function<void(const std::string&)> note;
};

// `parent` is the run that this is a Slurm task of; that one does the recording.
Report run_benchmarks(Plan plan, const std::optional<std::string>& parent,
                      const RunListener& listener, CommandRunner& runner);

// Applies today's rules to the outputs of a stored run, by default the latest.
Report rejudge_run(const Project& project, const std::optional<std::string>& id, RunRequest request,
                   const RunListener& listener);

// Runs the shards as one Slurm job array. `options` are for sbatch, after those of suite.yaml.
Report run_on_slurm(const Plan& plan, std::optional<int> shards,
                    const std::vector<std::string>& options, const RunListener& listener);

// Readies the state folder, and clears away what runs that were cut short have left in it.
void make_room(const Project& project, const Suite& suite);

// Adds the report to the history, and clears away the outputs of runs that are now too old.
void record_run(const Project& project, const Suite& suite, const Report& report);

}  // namespace assay
