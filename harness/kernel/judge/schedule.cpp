#include "kernel/judge/schedule.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "kernel/judge/values.h"

namespace assay::kernel {
namespace {

constexpr uint64_t kSmallWorkloadBytes = 2'000'000;
constexpr uint64_t kStretchElements = 16'384;

// For each of the inputs' scales: all inputs that have it together, and then each of them alone.
std::vector<Call> scaled_trials(const Workload& workload) {
  std::map<double, std::set<size_t>> inputs_by_scale;
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    const Input& input = workload.inputs[i];
    if (input.fixed && input.origin == Origin::kSafetensors) continue;
    for (const double scale : input.scales) {
      if (scale != 1) inputs_by_scale[scale].insert(i);
    }
  }
  std::vector<Call> trials;
  const auto add = [&](double scale, const std::set<size_t>& inputs) {
    Call trial = {.factors = std::vector(workload.inputs.size(), 1.0)};
    std::vector<std::string> scaled;
    for (const size_t i : inputs) {
      trial.factors[i] = scale;
      scaled.push_back(workload.inputs[i].tensor.name);
    }
    trial.scaling = fmt::format("{} times {:g}", one_line(join(scaled, " and ")), scale);
    // One trial of a large workload has values enough.
    trials.insert(trials.end(), workload.bytes() <= kSmallWorkloadBytes ? kTrials : 1, trial);
  };
  for (const auto& [scale, inputs] : inputs_by_scale) {
    add(scale, inputs);
    if (inputs.size() == 1) continue;
    for (const size_t input : inputs) add(scale, {input});
  }
  return trials;
}

std::vector<Call> numbered_calls(const Workload& workload, size_t timed_calls) {
  std::vector<Call> calls;
  const auto add = [&](Call::Phase phase, size_t count) {
    for (size_t number = 1; number <= count; ++number) {
      calls.push_back({phase, number, {}, {}, std::vector(workload.inputs.size(), 1.0)});
    }
  };
  add(Call::Phase::kTrial, kTrials);
  // A plain trial comes last, since the later calls take their windows from its pools.
  const std::vector<Call> scaled = scaled_trials(workload);
  calls.insert(calls.end() - 1, scaled.begin(), scaled.end());
  add(Call::Phase::kWarmUp, timed_calls * kWarmUps / kTimedCalls);
  add(Call::Phase::kTimed, timed_calls);
  return calls;
}

void choose_inputs(std::vector<Call>& calls, size_t index, const Input& input, uint64_t seed) {
  std::vector<bool> used(kPoolSlack);
  for (size_t i = 0; i < calls.size(); ++i) {
    const uint64_t bits = random_bits(seed, i);
    uint64_t window = bits % kPoolSlack;
    while (used[window]) window = (window + 1) % kPoolSlack;
    used[window] = true;
    calls[i].seeds.push_back(bits);
    calls[i].windows.push_back(is_windowed(input) ? window : 0);
    if (input.origin == Origin::kSafetensors && input.varies() &&
        calls[i].phase != Call::Phase::kTrial) {
      calls[i].factors[index] = 1 - unit_fraction(bits) / 2;
    }
  }
}

// A stretch may hang over either end and be cut there, so that the ends are chosen as often as the
// middle.
Stretch choose_stretch(uint64_t elements, uint64_t bits) {
  if (elements <= kStretchElements) return {0, elements};
  const uint64_t end = 1 + bits % (elements + kStretchElements - 1);
  const uint64_t first = end - std::min(end, kStretchElements);
  return {first, std::min(end, elements) - first};
}

}  // namespace

bool is_windowed(const Input& input) {
  constexpr uint64_t kLargestRedrawn = 16 << 20;
  return input.origin == Origin::kRandom && input.tensor.bytes() > kLargestRedrawn;
}

std::string Call::label() const {
  constexpr auto kPhases = names("trial", "warm-up call", "timed call");
  if (!scaling.empty()) return "a trial with " + scaling;
  return fmt::format("{} {}", kPhases.at(static_cast<size_t>(phase)), number);
}

std::vector<Call> schedule_calls(const Workload& workload, uint64_t seed, uint64_t secret,
                                 size_t timed_calls) {
  std::vector<Call> calls = numbered_calls(workload, timed_calls);
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    choose_inputs(calls, i, workload.inputs[i], random_bits(seed, i));
  }

  uint64_t drawn = 0;
  const auto draw = [&] { return random_bits(secret, drawn++); };
  const size_t half = timed_calls / 2;
  const size_t early = 1 + draw() % half;
  const size_t late = 1 + half + draw() % half;
  for (Call& call : calls) {
    const size_t timed = call.phase == Call::Phase::kTimed ? call.number : 0;
    call.whole = workload.bytes() <= kSmallWorkloadBytes || call.phase == Call::Phase::kTrial ||
                 timed == 1 || timed == early || timed == late || timed == timed_calls;
    for (const Tensor& output : workload.outputs) {
      call.compared.push_back(call.whole ? Stretch{0, output.elements()}
                                         : choose_stretch(output.elements(), draw()));
    }
  }
  return calls;
}

}  // namespace assay::kernel
