#include "kernel/judge/schedule.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace assay::kernel {
namespace {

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
  const char* const how = draw.shift == 0 ? "times" : draw.shift > 0 ? "plus" : "minus";
  trial.change = fmt::format("{} {} {:g}", one_line(join(changed, " and ")), how,
                             draw.shift == 0 ? draw.factor : std::abs(draw.shift));
  if (draw.factor != 1 && draw.shift != 0)
    trial.change = one_line(join(changed, " and ")) + " of both signs";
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
    const Input& input = workload.inputs[i];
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

// A range, scales and `fixed` each say which values there are, and floats of a byte have few.
void add_hard_trials(const Workload& workload, std::vector<Call>& calls) {
  std::set<size_t> inputs;
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    const Input& input = workload.inputs[i];
    const Dtype dtype = input.tensor.dtype;
    const bool is_free =
        input.origin == Origin::kRandom && !input.range && input.scales.empty() && !input.fixed;
    if ((is_free || input.is_made_hard) && is_float(dtype) && size_of(dtype) > 1) inputs.insert(i);
  }
  if (inputs.empty()) return;
  const Input& first = workload.inputs[*inputs.begin()];
  std::vector<Draw> draws = {{.factor = 1e-3}, {.factor = 100}};
  // Given values may be sorted, or a triangle, or lie in a domain, and a shift would undo that.
  if (first.origin != Origin::kSafetensors)
    draws.insert(draws.end(), {{.shift = 100}, {.shift = -100}});
  if (first.origin != Origin::kSafetensors && first.is_made_hard)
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

void choose_values(std::vector<Call>& calls, size_t index, const Input& input, uint64_t seed) {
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

bool is_windowed(const Input& input) {
  constexpr uint64_t kLargestRedrawn = 16 << 20;
  return input.origin == Origin::kRandom && input.tensor.bytes() > kLargestRedrawn;
}

bool is_large(uint64_t bytes) { return bytes > 2'000'000; }

bool is_huge(const Workload& workload) { return workload.result_bytes() > 250'000'000; }

std::string Call::label() const {
  if (!change.empty()) return "a trial with " + change;
  const char* const kind = is_trial()               ? "trial"
                           : phase == Phase::kTimed ? "timed call"
                                                    : "warm-up call";
  return fmt::format("{} {}", kind, number);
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
