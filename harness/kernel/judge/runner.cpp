#include "kernel/judge/runner.h"

#include <algorithm>
#include <cstring>

#include "kernel/judge/elements.h"
#include "kernel/judge/values.h"
#include "os/host.h"

namespace assay::kernel {

Runner::Runner(const Job& job, const std::vector<std::string>& stored, const Library& library)
    : workload_(job.workload),
      stored_(stored),
      shared_(job.workload, library),
      folder_(fs::path(library.path).parent_path()),
      worker_(folder_.path(), job.timeout) {
  try {
    worker_.ask({WorkerAction::kSetUp}, shared_.descriptor());
  } catch (const CallFailure& failure) {
    const std::string log = worker_.finish();
    fail("the worker could not start: {}{}{}", failure.reason, log.empty() ? "" : "\n", log);
  }
}

void Runner::load() { worker_.ask({WorkerAction::kLoad}); }

bool Runner::fill_pool(size_t index, const Call& call) {
  const Input& input = workload_.inputs[index];
  const Dtype dtype = input.tensor.dtype;
  const std::span<char> pool = shared_.pool(index);
  const bool is_trial = call.phase == Call::Phase::kTrial;
  if (input.origin == Origin::kRandom && (is_trial || !is_windowed(input))) {
    fill_random(dtype, input.range, call.seeds[index], pool, core_count());
  } else if (input.origin == Origin::kScalar && is_trial) {
    std::memcpy(pool.data(), &input.bits, pool.size());
  } else if (input.origin == Origin::kSafetensors && is_trial) {
    std::ranges::copy(stored_[index], pool.begin());
  } else if (input.origin == Origin::kSafetensors && input.varies()) {
    fill_scaled(dtype, stored_[index], call.factors[index], pool, core_count());
  } else {
    return false;
  }
  return true;
}

CallOutcome Runner::run(const Call& call) {
  CallOutcome outcome;
  Request request = {WorkerAction::kCall};
  for (size_t i = 0; i < workload_.inputs.size(); ++i) {
    request.pool_changed[i] = fill_pool(i, call);
    request.windows[i] = call.windows[i] * size_of(workload_.inputs[i].tensor.dtype);
  }
  // Any integer may be the right answer, so their poison changes from call to call.
  const auto integer_poison = static_cast<uint8_t>(0xa5 + 7 * (calls_made_++ % 8));
  for (const Tensor& output : workload_.outputs) {
    outcome.poisons.push_back(is_float(output.dtype) ? kFloatPoison : integer_poison);
  }
  std::ranges::copy(outcome.poisons, request.poisons.begin());
  outcome.times = worker_.ask(request).times;
  outcome.round_trip_seconds = worker_.round_trip_seconds();

  // Only now does the worker learn what is compared.
  Request fetch = {WorkerAction::kFetch};
  for (size_t i = 0; i < workload_.outputs.size(); ++i) {
    const size_t size = size_of(workload_.outputs[i].dtype);
    fetch.wanted[i] = {call.compared[i].first * size, call.compared[i].count * size};
    outcome.outputs.emplace_back(shared_.output(i).data(), fetch.wanted[i].size);
  }
  worker_.ask(fetch);
  if (call.whole) worker_.ask({WorkerAction::kAudit});
  return outcome;
}

Machine describe_machine(bool find_gpu) {
  Machine machine = {.cpu = cpu_model()};
  if (!find_gpu) return machine;
  try {
    const GpuDescription gpu = WorkerProcess({}, 0).ask({WorkerAction::kDescribeGpu}).gpu;
    machine.gpu = get_text(gpu.name);
    machine.architecture = fmt::format("sm_{}", gpu.architecture);
    machine.driver =
        fmt::format("{}.{}", gpu.driver_version / 1000, gpu.driver_version % 1000 / 10);
    machine.cupti = std::to_string(gpu.cupti_version);
    machine.copy_bandwidth = gpu.copy_bandwidth;
  } catch (const CallFailure& failure) {
    machine.why_no_gpu = failure.reason;
  }
  return machine;
}

}  // namespace assay::kernel
