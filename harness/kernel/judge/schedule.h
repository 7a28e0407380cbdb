// The calls that are made on a workload: the same for the reference and for every solution.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernel/definition/workload.h"
#include "kernel/judge/input_values.h"

namespace assay::kernel {

constexpr size_t kTrials = 3;
constexpr size_t kWarmUps = 10;
constexpr size_t kTimedCalls = 100;

// A random input is drawn afresh for every call, unless it is so large that this would take most of
// the time. Then it is drawn for each trial and once for the other calls, as a pool that is
// kPoolSlack elements longer, and each call sees another window on that pool: other values in
// every place, for the price of one copy.
constexpr uint64_t kPoolSlack = 4096;
bool is_windowed(const WorkloadInput& input);

// Whether tensors of this size have so many values that one trial of each kind is enough.
bool is_large(uint64_t bytes);

// Whether the workload's results are too large to keep those of several calls.
bool is_huge(const Workload& workload);

struct Call {
  // The phases come in this order. The first three are the trials: on the usual inputs, on inputs
  // times the definition's `scales`, and on hard inputs.
  enum class Phase { kUsual, kScaled, kHard, kWarmUp, kTimed };

  Phase phase = Phase::kUsual;
  size_t number = 0;              // within its phase, from 1
  std::vector<Draw> draws;        // for each input: what its pool holds
  std::vector<uint64_t> windows;  // for each input: the element of its pool at which it starts
  std::string change;             // of a scaled or hard trial: "x times 0.001"

  bool is_trial() const { return phase < Phase::kWarmUp; }
  bool has_usual_inputs() const { return change.empty(); }

  // On a GPU, the timed calls measure the device's time and the host's in turn.
  bool times_the_device() const { return phase == Phase::kTimed && number % 2 == 1; }

  // "trial 2", "a trial with x times 0.001", "timed call 17".
  std::string label() const;
};

struct CallCounts {
  bool hard_trials = false;
  size_t warm_ups = kWarmUps;
  size_t timed = kTimedCalls;
  size_t usual = kTrials;
};

// The inputs follow from `seed`. The trials do not depend on how many calls come after them.
std::vector<Call> schedule_calls(const Workload& workload, uint64_t seed, const CallCounts& counts);

}  // namespace assay::kernel
