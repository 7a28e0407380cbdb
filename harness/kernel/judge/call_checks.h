// What a judge makes of the calls that a worker reports.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/runner.h"

namespace assay::kernel {

// Describes the first element that is wrong. Adds the errors of each output to its `figures`.
std::optional<std::string> find_wrong_element(const Job& job, const Call& call,
                                              const std::vector<std::string>& expected,
                                              const CallOutcome& outcome,
                                              std::vector<Correctness>& figures);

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
