// The judge: a process, under the launcher if there is one, that evaluates solutions on some
// workloads. For each it runs the reference and then each solution in workers of their own, and
// compares outside them, so no solution shares a process with the answers or with its verdict.
//
// assay starts a judge through judge_client.h and gives it a Job (job.h). For each workload:
//
//   schedule.h          plans the calls, and input_values.h makes their inputs
//   reference_run.h     calls the reference, and keeps its answers
//   workload_bounds.h   finds how far from those a result may be
//   sensitivity.h       refuses a workload that a wrong solution would pass
//   judge_solution.h    calls each solution, and has call_check.h compare and stopwatch.h time it
//
// Both sides make their calls through runner.h, which takes a worker from worker_pool.h.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace assay::kernel {

// Removes the file before any worker starts. `say` takes each message for assay.
void judge_job(const std::filesystem::path& job_file,
               const std::function<void(const std::string&)>& say);

}  // namespace assay::kernel
