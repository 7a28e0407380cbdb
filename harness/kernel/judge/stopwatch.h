// The times of one library on one workload, from the timed calls that its worker reports.
#pragma once

#include <limits>
#include <vector>

#include "kernel/judge/runner.h"

namespace assay::kernel {

class Stopwatch {
 public:
  Stopwatch(const Job& job, const Workload& workload)
      : may_be_idle_(workload.result_bytes() == 0 || job.form != Form::kDefinition) {}

  void add(const Call& call, const CallOutcome& outcome);

  // Throws a CallFailure if the worker's times cannot be true.
  void require_plausible() const;

  // Gives the evaluation its speeds. Both stopwatches must have timed the same calls.
  void compare_with(const Stopwatch& reference, bool on_gpu, bool in_turns,
                    Evaluation& evaluation) const;

 private:
  struct Lap {
    double seconds;
    double host_seconds;
    bool times_the_device;
  };

  // The times by one clock, from the laps whose `times_the_device` is as given, or else from all.
  std::vector<double> samples(double Lap::*clock, std::optional<bool> times_the_device) const;

  bool may_be_idle_;  // a right call may launch nothing on the GPU
  std::vector<Lap> laps_;
  bool timed_by_host_ = false;
  bool plausible_ = true;
  // The least that a round trip took beyond the time that the worker reported. It is large if the
  // worker's clock runs slow.
  double least_unexplained_ = std::numeric_limits<double>::infinity();
};

}  // namespace assay::kernel
