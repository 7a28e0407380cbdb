#include "kernel/judge/judge.h"

#include <sys/prctl.h>

#include <map>

#include "base/text.h"
#include "kernel/judge/job_file.h"
#include "kernel/judge/judge_solution.h"
#include "kernel/judge/machine.h"
#include "kernel/judge/sanitizer.h"
#include "kernel/judge/sensitivity.h"
#include "os/files.h"

namespace assay::kernel {
namespace {

using Say = std::function<void(const std::string&)>;

void judge_workload(const Job& job, const Workload& workload, WorkerPool& workers,
                    std::vector<std::optional<Evaluation>>& unloadable, const Say& say) {
  std::optional<ReferenceRun> reference;
  Evaluation skipped;
  // Once the workload gives no score, the rest of its work is skipped. For an operator, a failure
  // of the reference skips only this sample, since it says nothing of the others.
  const auto attempt = [&](const auto& work) {
    try {
      if (skipped.no_score.empty()) work();
    } catch (const NoScore& why) {
      skipped.no_score = why.what();
    } catch (const Error& error) {
      if (job.form != Form::kOperator) throw;
      skipped.no_score = one_line(error.what(), 300);
    }
  };
  attempt([&] { reference.emplace(job, workload, workers); });
  for (size_t i = 0; i < job.solutions.size(); ++i) {
    say(start_message(job));
    std::optional<Evaluation> evaluation;
    attempt([&] {
      evaluation =
          judge_solution(job, workload, *reference, job.solutions[i], workers, unloadable[i]);
    });
    say(evaluation_message(job, evaluation.value_or(skipped)));
  }
  if (reference) reference->finish();
}

void judge_workloads(const Job& job, const Say& say) {
  WorkerPool workers(job);
  // Each operator of a batch has files of its own.
  std::map<size_t, std::vector<std::optional<Evaluation>>> unloadable_by_unit;
  for (const Workload& workload : job.workloads) {
    auto& unloadable = unloadable_by_unit[workload.unit];
    unloadable.resize(job.solutions.size());
    judge_workload(job, workload, workers, unloadable, say);
  }
}

void sanitize_workloads(const Job& job, const Say& say) {
  say(start_message(job));
  const auto evaluations = sanitize_solutions(job);
  for (size_t i = 0; i < job.workloads.size() * job.solutions.size(); ++i) {
    if (i > 0) say(start_message(job));
    say(evaluation_message(job, evaluations[i % job.solutions.size()][i / job.solutions.size()]));
  }
}

}  // namespace

void judge_job(const fs::path& job_file, const std::function<void(const std::string&)>& say) {
  constexpr uint64_t kMostJobBytes = 10'000'000;
  const Job job = parse_job(read_file(job_file, kMostJobBytes));
  fs::remove(job_file);
  // Closes this process's memory and descriptors in /proc to other processes of the same user.
  ::prctl(PR_SET_DUMPABLE, 0);
  try {
    say(machine_message(job, job.solutions.empty() ? describe_machine(job) : Machine()));
    if (job.solutions.empty()) return;
    if (job.sanitizer.empty()) {
      judge_workloads(job, say);
    } else {
      sanitize_workloads(job, say);
    }
  } catch (const DrawsSamples& samples) {
    say(trouble_message(job, {.cause = samples.what(), .draws_samples = true}));
  } catch (const Error& error) {
    say(trouble_message(job, {error.what()}));
  }
}

}  // namespace assay::kernel
