// The time of one library on one workload, from the timed calls that its worker reports.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/runner.h"

namespace assay::kernel {

struct CallTime {
  double seconds = 0;  // the median
  double spread = 1;   // the upper quartile over the lower
};

// The factor by which the ratio of two times on the CPU may be off. It is no confidence interval,
// which would claim too much: calls that follow each other are disturbed alike.
double noise_of(const CallTime& reference, const CallTime& solution, bool in_turns);

class Stopwatch {
 public:
  explicit Stopwatch(const Workload& workload) : no_work_(workload.output_bytes() == 0) {}

  void add(const Call& call, const CallOutcome& outcome);

  // Throws a CallFailure if the worker's times cannot be true.
  CallTime time() const;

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
