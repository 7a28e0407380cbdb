// Starts judges, and carries on when a solution brings one down.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "kernel/judge/job.h"
#include "model/command.h"

namespace assay::kernel {

class JudgeClient {
 public:
  // The launcher's machine must see `folder`, and assay itself, at the same paths.
  JudgeClient(std::filesystem::path folder, std::optional<Command> launcher)
      : folder_(std::move(folder)), launcher_(std::move(launcher)) {}

  // Where the launcher leads.
  Machine describe(bool find_gpu) const;

  // One for each of the job's solutions. Throws an Error for what is no solution's fault.
  std::vector<Evaluation> evaluate(const Job& job) const;

 private:
  // At least one evaluation, if the job has a solution.
  Judgement consult(Job job) const;

  std::filesystem::path folder_;
  std::optional<Command> launcher_;
};

}  // namespace assay::kernel
