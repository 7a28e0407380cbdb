// The calls that are made on a workload: the same for the reference and for every solution.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernel/definition/workload.h"

namespace assay::kernel {

constexpr size_t kTrials = 3;
constexpr size_t kWarmUps = 10;
constexpr size_t kTimedCalls = 100;

// A random input is drawn afresh for every call, unless it is so large that this would take most of
// the time. Then it is drawn for each trial, as a pool that is kPoolSlack elements longer, and each
// call sees another window on that pool: other values in every place, for the price of one copy.
constexpr uint64_t kPoolSlack = 4096;
bool is_windowed(const Input& input);

// Elements of an output.
struct Stretch {
  uint64_t first = 0;
  uint64_t count = 0;
};

struct Call {
  enum class Phase { kTrial, kWarmUp, kTimed };

  Phase phase = Phase::kTrial;
  size_t number = 0;              // within its phase, from 1
  std::vector<uint64_t> seeds;    // for each input, if it is drawn afresh
  std::vector<uint64_t> windows;  // for each input: the element of its pool at which it starts
  std::vector<double> factors;    // for each input: multiplies its floats
  bool whole = false;             // all of each output is compared; inputs and guards are checked
  std::vector<Stretch> compared;  // for each output
  std::string scaling;            // of a trial for an input's `scales`: "x times 0.001"

  // "trial 2", "a trial with x times 0.001", "timed call 17".
  std::string label() const;
};

// The inputs follow from `seed`. What is compared follows from `secret`: every call in full if the
// workload is small; else the trials, the first and last timed call and two more in full, and a
// stretch of each of the others. The trials do not depend on `timed_calls`.
std::vector<Call> schedule_calls(const Workload& workload, uint64_t seed, uint64_t secret,
                                 size_t timed_calls = kTimedCalls);

}  // namespace assay::kernel
