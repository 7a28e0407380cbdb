// Takes pairs of timed runs, in random order, until their interval is narrow or a limit is reached.
//
// This folder is the statistics of timing, and starts no process. Start here: timing/speedup has
// the interval, and timing/slowdown_gate decides --max-slowdown.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <vector>

#include "model/report.h"
#include "timing/samples.h"

namespace assay {

struct SampleRequest {
  bool reference = false;  // else the candidate
  bool inject = false;
  bool count = false;  // its instructions
};

// Nothing if the run went wrong. That ends the sampling, or for a counted run only the counting.
using TakeSample = std::function<std::optional<Sample>(SampleRequest)>;

struct Measurement {
  Timing timing;
  std::vector<Warning> warnings;
};

struct SamplingOptions {
  bool on_gpu = false;      // both sides are gpu variants
  bool observable = false;  // and what they do there can be seen
  std::optional<double> max_slowdown;
  bool countable = false;  // instructions are wanted, and there is a way to count them
};

std::optional<Measurement> sample_pairs(const Mode& mode, SamplingOptions options,
                                        const TakeSample& take, std::mt19937& coin);

}  // namespace assay
