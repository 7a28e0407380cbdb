// Starts judges, and carries on when a solution brings one down.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "kernel/judge/job.h"
#include "model/command.h"
#include "os/process.h"

namespace assay::kernel {

struct JobResult {
  std::vector<std::vector<Evaluation>> evaluations;  // for each solution and workload
  std::optional<Trouble> trouble;
  size_t troubled_workload = 0;
};

class JudgeClient {
 public:
  // The launcher's machine must see `folder`, and assay itself, at the same paths.
  JudgeClient(std::filesystem::path folder, std::optional<Command> launcher)
      : folder_(std::move(folder)), launcher_(std::move(launcher)) {}

  // Describes the machine that the launcher leads to. `python` is the interpreter to ask about, or
  // empty.
  Machine describe(bool find_gpu, const std::string& python) const;

  // Runs any program on that machine.
  Captured run_there(std::vector<std::string> words, double timeout) const;

  using Starting = std::function<void(const std::vector<Workload>&)>;

  // Stops at the first trouble. `starting` is told the workloads that each judge gets.
  JobResult evaluate(const Job& job, const Starting& starting) const;

 private:
  size_t judges_for(const Job& job) const;
  JobResult evaluate_in_sequence(const Job& job, const Starting& starting) const;

  // Runs one judge. If the job has a solution, the result has at least one evaluation or a trouble.
  JudgeMessages run_judge(Job job) const;

  std::filesystem::path folder_;
  std::optional<Command> launcher_;
};

}  // namespace assay::kernel
