#include "kernel/judge/schedule.h"

#include <algorithm>

#include "kernel/judge/values.h"

namespace assay::kernel {
namespace {

constexpr uint64_t kSmallWorkloadBytes = 2'000'000;
constexpr uint64_t kStretchElements = 16'384;
constexpr size_t kCalls = kTrials + kWarmUps + kTimedCalls;

Call numbered_call(size_t index) {
  if (index < kTrials) return {Call::Phase::kTrial, index + 1};
  if (index < kTrials + kWarmUps) return {Call::Phase::kWarmUp, index - kTrials + 1};
  return {Call::Phase::kTimed, index - kTrials - kWarmUps + 1};
}

void choose_inputs(std::vector<Call>& calls, const Input& input, uint64_t seed) {
  std::vector<bool> used(kPoolSlack);
  for (size_t i = 0; i < calls.size(); ++i) {
    const uint64_t bits = random_bits(seed, i);
    uint64_t window = bits % kPoolSlack;
    while (used[window]) window = (window + 1) % kPoolSlack;
    used[window] = true;
    calls[i].seeds.push_back(bits);
    calls[i].windows.push_back(is_windowed(input) ? window : 0);
    calls[i].factors.push_back(i < kTrials ? 1 : 1 - unit_fraction(bits) / 2);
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
  return fmt::format("{} {}", kPhases.at(static_cast<size_t>(phase)), number);
}

std::vector<Call> schedule_calls(const Workload& workload, uint64_t seed, uint64_t secret) {
  std::vector<Call> calls;
  for (size_t i = 0; i < kCalls; ++i) calls.push_back(numbered_call(i));
  for (size_t i = 0; i < workload.inputs.size(); ++i) {
    choose_inputs(calls, workload.inputs[i], random_bits(seed, i));
  }

  uint64_t drawn = 0;
  const auto draw = [&] { return random_bits(secret, drawn++); };
  constexpr size_t kHalf = kTimedCalls / 2;
  const size_t early = 1 + draw() % kHalf;
  const size_t late = 1 + kHalf + draw() % kHalf;
  for (Call& call : calls) {
    const size_t timed = call.phase == Call::Phase::kTimed ? call.number : 0;
    call.whole = workload.bytes() <= kSmallWorkloadBytes || call.phase == Call::Phase::kTrial ||
                 timed == 1 || timed == early || timed == late || timed == kTimedCalls;
    for (const Tensor& output : workload.outputs) {
      call.compared.push_back(call.whole ? Stretch{0, output.elements()}
                                         : choose_stretch(output.elements(), draw()));
    }
  }
  return calls;
}

}  // namespace assay::kernel
