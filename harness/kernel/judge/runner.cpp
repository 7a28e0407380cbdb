#include "kernel/judge/runner.h"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "kernel/judge/elements.h"
#include "os/file.h"
#include "os/host.h"

namespace assay::kernel {

StoredInputs read_stored_inputs(const Workload& workload) {
  StoredInputs stored;
  for (const WorkloadInput& input : workload.inputs) {
    std::string& bytes = stored.emplace_back();
    if (input.origin != Origin::kSafetensors) continue;
    bytes.resize(input.tensor.bytes());
    FileSource(input.path).read_at(input.file_offset, bytes);
  }
  return stored;
}

bool has_room_for_two(const Job& job, const Workload& workload) {
  // Each worker has the tensors twice, and the reference may have them in float64 too.
  const uint64_t copies = is_huge(workload) ? 6 : 10;  // a huge workload keeps no trial
  const bool is_light = !job.reference.is_python && !job.reference.on_gpu;
  return (job.most_workers > 1 || is_light) && workload.bytes() <= job.memory_bytes / copies;
}

size_t calls_in_a_turn(const Job& job, const Workload& workload) {
  if (!job.reference.on_gpu || !job.is_timed || !job.sanitizer.empty() ||
      !has_room_for_two(job, workload))
    return 1;
  if (is_huge(workload)) return 1;
  return is_large(workload.result_bytes()) ? 2 : 10;
}

Runner::Runner(const Job& job, const Workload& workload, const StoredInputs& stored,
               const Library& library, WorkerPool& workers)
    : job_(job),
      workload_(workload),
      results_(workload.results()),
      stored_(stored),
      library_(library),
      workers_(workers),
      slots_(calls_in_a_turn(job, workload)),
      shared_(workload, library, slots_) {}

void Runner::ensure_worker() {
  if (std::exchange(is_suspended_, false)) worker_->resume();
  if (worker_) return;
  worker_ = workers_.take(library_);
  // A worker that was kept may have been spoiled by its solution, so a new one gets a try too.
  for (bool may_retry = library_.is_python;; may_retry = false) {
    try {
      worker_->ask({WorkerAction::kSetUp}, shared_.descriptor());
      break;
    } catch (const CallFailure& failure) {
      if (!may_retry) worker_->fail_to_start(failure);
      worker_.reset();
      worker_ = workers_.take(library_);
    }
  }
  pools_.assign(workload_.inputs.size(), std::nullopt);
  renew_time();
  worker_->ask({WorkerAction::kLoad});
}

void Runner::renew_time() {
  if (worker_) worker_->allow(job_.timeout, library_.load_seconds);
}

void Runner::fill_pool(size_t index, const Draw& draw) {
  const WorkloadInput& input = workload_.inputs[index];
  const Dtype dtype = input.tensor.dtype;
  const std::span<char> pool = shared_.pool(index);
  if (input.origin == Origin::kRandom)
    return fill_random(dtype, input.range, draw, pool, core_count());
  const std::string_view given =
      input.origin == Origin::kScalar
          ? std::string_view(reinterpret_cast<const char*>(&input.bits), pool.size())
          : stored_[index];
  if (draw.factor != 1) return fill_scaled(dtype, given, draw.factor, pool, core_count());
  std::ranges::copy(given, pool.begin());
}

WorkerRequest Runner::request_for(WorkerAction action, const Call& call) {
  ensure_worker();
  WorkerRequest request = {.action = action,
                           .gives_head_start = call.times_the_device(),
                           .slot = call.is_trial() ? 0 : (call.number - 1) % slots_};
  for (size_t i = 0; i < workload_.inputs.size(); ++i) {
    request.pool_changed[i] = std::exchange(pools_[i], call.draws[i]) != call.draws[i];
    if (workload_.inputs[i].origin == Origin::kDrawn) {
      request.draw = call.draws[0];
    } else if (request.pool_changed[i]) {
      fill_pool(i, call.draws[i]);
      if (const uint64_t seed = call.draws[i].last_bits)
        change_last_bits(workload_.inputs[i].tensor.dtype, seed, shared_.pool(i));
    }
    request.windows[i] = call.windows[i] * size_of(workload_.inputs[i].tensor.dtype);
  }
  // Any integer may be the right answer, so their poison changes from call to call.
  const auto integer_poison = static_cast<uint8_t>(0xa5 + 7 * (calls_made_++ % 8));
  for (size_t i = 0; i < workload_.outputs.size(); ++i)
    request.poisons[i] = has_nan(workload_.outputs[i].dtype) ? kFloatPoison : integer_poison;
  // Cores differ in speed, depending on what shares them, so both sides start on the judge's core.
  // It is free as soon as the request is sent.
  if (!library_.on_gpu) request.core = ::sched_getcpu();
  return request;
}

CallOutcome Runner::run(const Call& call) {
  const WorkerRequest request = request_for(WorkerAction::kCall, call);
  const WorkerReply reply = worker_->ask(request);
  CallOutcome outcome = {reply.times, worker_->round_trip_seconds()};
  outcome.calls_reference = reply.calls_reference;
  outcome.kernels = get_text(reply.kernels);
  worker_->ask({.action = WorkerAction::kFetch, .slot = request.slot});
  for (size_t i = 0; i < results_.size(); ++i) {
    outcome.results.emplace_back(shared_.result(i, request.slot), results_[i].bytes());
    // A mutated input is not poisoned.
    outcome.poisons.push_back(i < workload_.outputs.size() ? request.poisons[i] : kFloatPoison);
  }
  return outcome;
}

void Runner::check_memory() { worker_->ask({WorkerAction::kCheckMemory}); }

std::vector<std::string_view> Runner::widen(const Call& call, const Widening& how) {
  WorkerRequest request = request_for(WorkerAction::kWiden, call);
  request.widening = how;
  renew_time();
  worker_->ask(request);
  renew_time();
  std::vector<std::string_view> differences;
  differences.reserve(results_.size());
  for (size_t i = 0; i < results_.size(); ++i)
    differences.emplace_back(shared_.result(i, request.slot), 2 * results_[i].values());
  return differences;
}

void Runner::suspend() {
  if (!worker_ || is_suspended_) return;
  is_suspended_ = has_room_for_two(job_, workload_);
  if (is_suspended_) return worker_->pause();
  log_ = finish();
}

std::string Runner::finish() {
  if (std::exchange(is_suspended_, false)) worker_->resume();
  const std::string last = worker_ ? workers_.give_back(library_, std::move(worker_)) : "";
  const std::string earlier = std::exchange(log_, {});
  return last.empty() ? earlier : last;
}

}  // namespace assay::kernel
