// What a judge makes of the calls that a worker reports.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

// Compares the outputs of one library's calls with the reference's.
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

// Collects the times of the timed calls.
class Stopwatch {
 public:
  explicit Stopwatch(const Workload& workload) : no_work_(workload.output_bytes() == 0) {}

  void add(const Call& call, const CallOutcome& outcome);

  // The median. Throws a CallFailure if the worker's times cannot be true.
  double seconds() const;

  // If much of a call is spent on the host, outside the GPU's time, or if the host timed it.
  std::optional<std::string> host_time_warning() const;

 private:
  bool no_work_;
  std::vector<double> seconds_;
  std::vector<double> host_seconds_;
  bool timed_by_host_ = false;
  bool plausible_ = true;
  double least_unexplained_ = std::numeric_limits<double>::infinity();
};

}  // namespace assay::kernel
