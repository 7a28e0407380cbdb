// Compares the outputs of one library's calls with the reference's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

class OutputChecker {
 public:
  explicit OutputChecker(const Workload& workload)
      : workload_(workload), figures_(workload.outputs.size()), stretches_(figures_) {}

  // If the call is wrong, describes its first element that is.
  std::optional<std::string> check(const Call& call, const std::vector<Answer>& answers,
                                   const CallOutcome& outcome);

  // Under `matched` one stretch says little, since errors cluster. This judges all together.
  std::optional<std::string> check_stretches(const TensorTolerance& tolerance) const;

  // For each output. They leave out the scaled trials that were right, whose errors are of another
  // size.
  const std::vector<Correctness>& figures() const { return figures_; }

 private:
  const Workload& workload_;
  std::vector<Correctness> figures_;
  std::vector<Correctness> stretches_;
};

}  // namespace assay::kernel
