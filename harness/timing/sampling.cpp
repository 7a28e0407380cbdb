#include "timing/sampling.h"

#include <chrono>

#include "timing/slowdown_gate.h"
#include "timing/speedup.h"
#include "timing/timing_warnings.h"

namespace assay {
namespace {

std::optional<SamplePair> take_pair(const TakeSample& take, SampleRequest request,
                                    std::mt19937& coin) {
  const bool reference_first = coin() % 2 == 0;
  request.reference = reference_first;
  const auto first = take(request);
  request.reference = !reference_first;
  const auto second = first ? take(request) : std::nullopt;
  if (!second) return std::nullopt;
  return reference_first ? SamplePair{*first, *second} : SamplePair{*second, *first};
}

// Returns whether both sides could be counted.
bool add_counts(SamplePair& pair, const TakeSample& take, std::mt19937& coin) {
  const SamplePair counted = take_pair(take, {.count = true}, coin).value_or(SamplePair());
  pair.reference.usage.instructions = counted.reference.usage.instructions;
  pair.candidate.usage.instructions = counted.candidate.usage.instructions;
  return pair.reference.usage.instructions > 0 && pair.candidate.usage.instructions > 0;
}

// Counts repeat so well that two pairs mostly do.
TimingSpec limits_of(TimingSpec limits, bool is_counted) {
  if (is_counted && !limits.has_own_min_runs) limits.min_runs = 2;
  return limits;
}

// The other metrics need the usual number of pairs, or they could not contradict the count. Returns
// false if a run went wrong.
bool add_uncounted_pairs(Timing& timing, std::vector<SamplePair>& pairs, const Mode& mode,
                         const TakeSample& take, std::mt19937& coin) {
  if (std::ssize(pairs) >= mode.timing.min_runs) return true;
  for (SamplePair& pair : pairs) pair.reference.gpu = pair.candidate.gpu = std::nullopt;
  while (std::ssize(pairs) < mode.timing.min_runs) {
    const auto plain = take_pair(take, {}, coin);
    if (!plain) return false;
    pairs.push_back(*plain);
  }
  const Timing uncounted = timing_of(pairs, mode, StoppingRule(mode.timing).final_alpha());
  for (MetricTiming& metric : timing.metrics) {
    if (const MetricTiming* better = uncounted.find(metric.metric)) metric = *better;
  }
  if (uncounted.uneven_timer) timing.uneven_timer = uncounted.uneven_timer;
  return true;
}

}  // namespace

std::optional<Measurement> sample_pairs(const Mode& mode, SamplingOptions options,
                                        const TakeSample& take, std::mt19937& coin) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<SamplePair> pairs;
  while (true) {
    const auto plain = take_pair(take, {}, coin);
    if (!plain) return std::nullopt;
    pairs.push_back(*plain);
    if (options.observable) {
      const auto injected = take_pair(take, {.inject = true}, coin);
      if (!injected) return std::nullopt;
      pairs.back().reference.gpu = injected->reference.gpu;
      pairs.back().candidate.gpu = injected->candidate.gpu;
      // Records that are missing would shorten a time, so the GPU's clock is given up altogether.
      options.observable = injected->reference.gpu && injected->candidate.gpu;
      if (!options.observable) {
        for (SamplePair& pair : pairs) pair.reference.gpu = pair.candidate.gpu = std::nullopt;
      }
    }

    options.countable = options.countable && add_counts(pairs.back(), take, coin);

    const StoppingRule stopping(limits_of(mode.timing, options.countable));
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const bool must_stop = stopping.must_stop(pairs.size(), spent.count());
    if (!must_stop && !stopping.may_stop(pairs.size())) continue;
    Timing timing = timing_of(
        pairs, mode, must_stop ? stopping.final_alpha() : stopping.early_alpha(), options.on_gpu);
    const bool settled = is_settled(timing, mode.timing.threshold) &&
                         (!options.max_slowdown || is_gate_settled(timing, *options.max_slowdown));
    if (!must_stop && !settled) continue;
    if (options.countable && !add_uncounted_pairs(timing, pairs, mode, take, coin))
      return std::nullopt;
    return Measurement{timing, timing_warnings(pairs, timing, mode)};
  }
}

}  // namespace assay
