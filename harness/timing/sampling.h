// Takes pairs of timed runs, in random order, until their interval is narrow or a limit is reached.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <vector>

#include "timing/samples.h"

namespace assay {

struct SampleRequest {
  bool reference = false;  // else the candidate
  bool inject = false;
};

// Nothing if the run went wrong, which ends the sampling.
using TakeSample = std::function<std::optional<Sample>(SampleRequest)>;

struct Measurement {
  Timing timing;
  std::vector<Warning> warnings;
};

// `inject` says that both sides can be observed on the GPU.
std::optional<Measurement> sample_pairs(const Mode& mode, bool inject, const TakeSample& take,
                                        std::mt19937& coin);

}  // namespace assay
