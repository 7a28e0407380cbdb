#include "kernel/judge/schedule.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"

namespace assay::kernel {
namespace {

// "times 0.001", "minus 100".
std::string change_text(const Draw& draw) {
  if (draw.shift == 0) return fmt::format("times {:g}", draw.factor);
  // Only values from 0 to 1 are both scaled and shifted, to lie from -1 to 1.
  if (draw.factor != 1) return "of both signs";
  return fmt::format("{} {:g}", draw.shift > 0 ? "plus" : "minus", std::abs(draw.shift));
}

// A scaled or hard trial, in which `inputs` are changed as `draw` says.
Call changed_trial(const Workload& workload, Call::Phase phase, const std::set<size_t>& inputs,
                   const Draw& draw) {
  Call trial = {.phase = phase, .draws = std::vector<Draw>(workload.inputs.size())};
  std::vector<std::string> changed;
  for (const size_t i : inputs) {
    trial.draws[i] = draw;
    // A problem draws all its inputs at once, as the first one's draw says.
    if (workload.inputs[i].origin == Origin::kDrawn) trial.draws[0] = draw;
    changed.push_back(workload.inputs[i].tensor.name);
  }
  trial.change = one_line(join(changed, " and ")) + " " + change_text(draw);
  return trial;
}

void add_changed_trials(const Workload& workload, Call::Phase phase, const std::set<size_t>& inputs,
                        const Draw& draw, std::vector<Call>& calls) {
  const bool is_new_each_time = workload.inputs[*inputs.begin()].origin != Origin::kSafetensors ||
                                phase != Call::Phase::kHard;
  calls.insert(calls.end(), is_large(workload.bytes()) || !is_new_each_time ? 1 : kTrials,
               changed_trial(workload, phase, inputs, draw));
}

// For each of the inputs' scales: all inputs that have it together, and then each of them alone.
void add_scaled_trials(const Workload& workload, std::vector<Call>& calls) {
  std::map<double, std::set<size_t>> inputs_by_scale;
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    const WorkloadInput& input = workload.inputs[i];
    if (input.fixed && input.origin == Origin::kSafetensors) continue;
    for (const double scale : input.scales) {
      if (scale != 1) inputs_by_scale[scale].insert(i);
    }
  }
  for (const auto& [scale, inputs] : inputs_by_scale) {
    add_changed_trials(workload, Call::Phase::kScaled, inputs, {.factor = scale}, calls);
    if (inputs.size() == 1) continue;
    for (const size_t input : inputs)
      add_changed_trials(workload, Call::Phase::kScaled, {input}, {.factor = scale}, calls);
  }
}

// An input with a range, scales or `fixed` is not changed, since each of them says which values
// there are. Nor are floats of a byte, which have few values.
void add_hard_trials(const Workload& workload, std::vector<Call>& calls) {
  std::set<size_t> inputs;
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    const WorkloadInput& input = workload.inputs[i];
    const Dtype dtype = input.tensor.dtype;
    const bool is_free =
        input.origin == Origin::kRandom && !input.range && input.scales.empty() && !input.fixed;
    if ((is_free || input.always_gets_hard_trials) && is_float(dtype) && size_of(dtype) > 1)
      inputs.insert(i);
  }
  if (inputs.empty()) return;
  const WorkloadInput& first = workload.inputs[*inputs.begin()];
  std::vector<Draw> draws = {{.factor = 1e-3}, {.factor = 100}};
  // Given values may be sorted, or a triangle, or lie in a domain, and a shift would undo that.
  if (first.origin != Origin::kSafetensors)
    draws.insert(draws.end(), {{.shift = 100}, {.shift = -100}});
  if (first.origin != Origin::kSafetensors && first.always_gets_hard_trials)
    draws.insert(draws.begin(), {.factor = 2, .shift = -1});
  for (const Draw& draw : draws)
    add_changed_trials(workload, Call::Phase::kHard, inputs, draw, calls);
  if (first.origin != Origin::kRandom || inputs.size() == 1) return;
  // One term of a sum may hide the others, and a product is very negative only with unlike signs.
  for (const size_t input : inputs)
    calls.push_back(changed_trial(workload, Call::Phase::kHard, {input}, {.factor = 1e-3}));
  Call unlike = changed_trial(workload, Call::Phase::kHard, inputs, {.shift = -100});
  unlike.draws[*inputs.begin()].shift = 100;
  unlike.change = one_line(first.tensor.name) + " plus 100 and the others minus 100";
  calls.push_back(unlike);
}

// Gives one input its draw and its window in every call. No two calls get the same window.
void choose_values(std::vector<Call>& calls, size_t index, const WorkloadInput& input,
                   uint64_t seed) {
  std::vector<bool> used(kPoolSlack);
  for (size_t i = 0; i < calls.size(); ++i) {
    const uint64_t bits = random_bits(seed, i);
    uint64_t window = bits % kPoolSlack;
    while (used[window]) window = (window + 1) % kPoolSlack;
    used[window] = true;
    calls[i].windows.push_back(is_windowed(input) ? window : 0);
    Draw& draw = calls[i].draws[index];
    if (input.origin == Origin::kRandom || input.origin == Origin::kDrawn) {
      draw.seed = is_windowed(input) && !calls[i].is_trial() ? seed : bits;
    } else if (input.varies() && !calls[i].is_trial()) {
      draw.factor = 1 - unit_fraction(bits) / 2;
    }
  }
}

}  // namespace

bool is_windowed(const WorkloadInput& input) {
  constexpr uint64_t kLargestRedrawn = 16 << 20;
  return input.origin == Origin::kRandom && input.tensor.bytes() > kLargestRedrawn;
}

bool is_large(uint64_t bytes) { return bytes > 2'000'000; }

bool is_huge(const Workload& workload) { return workload.result_bytes() > 250'000'000; }

std::string Call::label() const {
  if (!change.empty()) return "a trial with " + change;
  if (is_trial()) return fmt::format("trial {}", number);
  return fmt::format("{} call {}", phase == Phase::kTimed ? "timed" : "warm-up", number);
}

std::vector<Call> schedule_calls(const Workload& workload, uint64_t seed,
                                 const CallCounts& counts) {
  std::vector<Call> calls;
  const auto add = [&](Call::Phase phase, size_t count) {
    for (size_t number = 1; number <= count; ++number)
      calls.push_back({phase, number, std::vector<Draw>(workload.inputs.size())});
  };
  add(Call::Phase::kUsual, counts.usual);
  add_scaled_trials(workload, calls);
  if (counts.hard_trials) add_hard_trials(workload, calls);
  add(Call::Phase::kWarmUp, counts.warm_ups);
  add(Call::Phase::kTimed, counts.timed);
  for (size_t i = 0; i < workload.inputs.size(); ++i)
    choose_values(calls, i, workload.inputs[i], random_bits(seed, i));
  return calls;
}

}  // namespace assay::kernel
