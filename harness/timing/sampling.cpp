#include "timing/sampling.h"

#include <chrono>

#include "timing/speedup.h"

namespace assay {

std::optional<Measurement> sample_pairs(const Mode& mode, bool inject, const TakeSample& take,
                                        std::mt19937& coin) {
  const auto start = std::chrono::steady_clock::now();
  const StoppingRule stopping(mode.timing);
  std::vector<SamplePair> pairs;
  while (true) {
    const bool reference_first = coin() % 2 == 0;
    const auto first = take({reference_first, inject});
    const auto second = first ? take({!reference_first, inject}) : std::nullopt;
    if (!second) return std::nullopt;
    // Records that are missing would shorten a time, so the GPU's clock is given up altogether.
    if (inject && !(first->gpu && second->gpu)) {
      inject = false;
      pairs.clear();
      continue;
    }
    pairs.push_back(reference_first ? SamplePair{*first, *second} : SamplePair{*second, *first});

    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const bool must_stop = stopping.must_stop(pairs.size(), spent.count());
    if (!must_stop && !stopping.may_stop(pairs.size())) continue;
    const Timing timing =
        timing_of(pairs, mode, must_stop ? stopping.final_alpha() : stopping.early_alpha());
    if (must_stop || is_settled(timing, mode.timing.threshold))
      return Measurement{timing, timing_warnings(pairs, timing, mode)};
  }
}

}  // namespace assay
