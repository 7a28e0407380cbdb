#include "kernel/judge/runner.h"

#include <sched.h>

#include <algorithm>

#include "kernel/judge/elements.h"
#include "kernel/judge/values.h"
#include "os/host.h"

namespace assay::kernel {

Runner::Runner(const Job& job, const Workload& workload, const std::vector<std::string>& stored,
               const Library& library, WorkerPool& workers)
    : workload_(workload),
      stored_(stored),
      library_(library),
      workers_(workers),
      shared_(workload, library),
      worker_(workers.take(library)) {
  // A worker that was kept may have been spoiled by its solution, so a new one gets a try too.
  for (bool may_retry = library.is_python;; may_retry = false) {
    try {
      worker_->ask({WorkerAction::kSetUp}, shared_.descriptor());
      break;
    } catch (const CallFailure& failure) {
      if (!may_retry) worker_->fail_to_start(failure);
      worker_.reset();
      worker_ = workers.take(library);
    }
  }
  worker_->allow(job.timeout, library.load_seconds);
}

void Runner::load() { worker_->ask({WorkerAction::kLoad}); }

bool Runner::fill_pool(size_t index, const Call& call) {
  const Input& input = workload_.inputs[index];
  const Dtype dtype = input.tensor.dtype;
  const std::span<char> pool = shared_.pool(index);
  const bool is_trial = call.phase == Call::Phase::kTrial;
  const double factor = call.factors[index];
  if (input.origin == Origin::kRandom) {
    if (!is_trial && is_windowed(input)) return false;
    fill_random(dtype, input.range, call.seeds[index], pool, core_count(), factor);
    return true;
  }
  const std::string_view given =
      input.origin == Origin::kScalar
          ? std::string_view(reinterpret_cast<const char*>(&input.bits), pool.size())
          : stored_[index];
  if (factor != 1) {
    fill_scaled(dtype, given, factor, pool, core_count());
  } else if (is_trial) {
    std::ranges::copy(given, pool.begin());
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
    outcome.poisons.push_back(has_nan(output.dtype) ? kFloatPoison : integer_poison);
  }
  std::ranges::copy(outcome.poisons, request.poisons.begin());
  // Cores differ in speed, by what shares them. This one is free as soon as the request is sent.
  if (!library_.on_gpu) request.core = ::sched_getcpu();
  outcome.times = worker_->ask(request).times;
  outcome.round_trip_seconds = worker_->round_trip_seconds();

  // Only now does the worker learn what is compared.
  Request fetch = {WorkerAction::kFetch};
  for (size_t i = 0; i < workload_.outputs.size(); ++i) {
    const size_t size = size_of(workload_.outputs[i].dtype);
    fetch.wanted[i] = {call.compared[i].first * size, call.compared[i].count * size};
    outcome.outputs.emplace_back(shared_.output(i).data(), fetch.wanted[i].size);
  }
  worker_->ask(fetch);
  if (call.whole) worker_->ask({WorkerAction::kAudit});
  return outcome;
}

std::string Runner::finish() {
  resume();
  return workers_.give_back(library_, std::move(worker_));
}

}  // namespace assay::kernel
