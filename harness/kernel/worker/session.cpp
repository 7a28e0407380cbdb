#include "kernel/worker/session.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace assay::kernel {
namespace {

std::span<char> map_shared(int descriptor) {
  struct stat file = {};
  ::fstat(descriptor, &file);
  const auto size = static_cast<size_t>(file.st_size);
  void* const memory = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  ::close(descriptor);
  if (memory == MAP_FAILED) throw CallFailure{Status::kRuntimeError, "cannot map the tensors"};
  return {static_cast<char*>(memory), size};
}

void limit_files(rlim_t bytes) {
  rlimit limit = {};
  ::getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  ::setrlimit(RLIMIT_FSIZE, &limit);
}

// It is not left bound to that core, since the threads that a solution starts would be too.
void move_to_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || core == ::sched_getcpu() ||
      ::sched_getaffinity(0, sizeof allowed, &allowed) != 0 || !CPU_ISSET(core, &allowed)) {
    return;
  }
  cpu_set_t one = {};
  CPU_SET(core, &one);
  ::sched_setaffinity(0, sizeof one, &one);
  ::sched_setaffinity(0, sizeof allowed, &allowed);
}

}  // namespace

Session::Session(int shared_memory, Device& device, Code& code)
    : shared_(map_shared(shared_memory)), host_(open_cpu()), device_(device), code_(code) {
  std::memcpy(&layout_, shared_.data(), sizeof layout_);
  device_.pin(shared_);
  limit_files(RLIM_INFINITY);  // the memory of the inputs counts as a file
  for (size_t i = 0; i < layout_.input_count; ++i) {
    const TensorLayout& input = layout_.inputs[i];
    inputs_.emplace_back(input.on_host ? *host_ : device_, input, shared_.data());
  }
  for (size_t i = 0; i < layout_.output_count; ++i) {
    outputs_.emplace_back(device_, layout_.outputs[i], shared_.data());
  }
  limit_files(1 << 30);
}

void Session::load() {
  explain_faults();
  code_.load(get_text(layout_.library), {shared_.data() + layout_.sample_at, layout_.sample_bytes});
}

// The inputs are filled last, so that a thread of the solution that watches them has little time to
// work ahead.
void Session::prepare(const WorkerRequest& request) {
  if (!inputs_.empty() && layout_.inputs[0].is_drawn && request.pool_changed[0]) {
    for (size_t i = 0; i < inputs_.size(); ++i) descriptions_[i] = inputs_[i].describe_pool();
    code_.draw(request.draw, {descriptions_.data(), inputs_.size()});
    device_.forget_work();
  }
  for (size_t i = 0; i < inputs_.size(); ++i) descriptions_[i] = inputs_[i].describe();
  for (size_t i = 0; i < outputs_.size(); ++i) outputs_[i].poison(request.poisons[i]);
  code_.prepare({&device_, {descriptions_.data(), inputs_.size()}, outputs_});
  for (size_t i = 0; i < inputs_.size(); ++i) {
    inputs_[i].refresh(request.pool_changed[i], request.windows[i]);
  }
  device_.before_call();
  if (request.gives_head_start && code_.launches_slowly()) device_.give_head_start();
}

CallTimes Session::call(const WorkerRequest& request) {
  const auto received = std::chrono::steady_clock::now();
  move_to_core(request.core);
  prepare(request);

  const auto start = std::chrono::steady_clock::now();
  code_.run();
  device_.after_call();
  const double host_seconds = seconds_since(start);
  for (OutputTensor& output : outputs_) output.sample(request.nonce);

  code_.check_call();
  for (const OutputTensor& output : outputs_) output.require_lent();
  CallTimes times = device_.call_times(host_seconds);
  times.busy_seconds = seconds_since(received);
  return times;
}

void Session::widen(const WorkerRequest& request) {
  std::vector<char*> results;
  for (const OutputTensor& output : outputs_) results.push_back(output.shared_result(request.slot));
  for (size_t i = 0; i < inputs_.size(); ++i) {
    if (layout_.inputs[i].mutated) results.push_back(inputs_[i].shared_result(request.slot));
  }
  prepare(request);
  code_.widen(request.widening, results);
  device_.forget_work();
}

void Session::check_memory() const {
  for (const OutputTensor& output : outputs_) output.check_memory();
  code_.check_memory();
  for (const InputTensor& input : inputs_) input.check_memory();
}

void Session::fetch(uint64_t slot) const {
  for (const OutputTensor& output : outputs_) output.fetch(slot);
  for (const InputTensor& input : inputs_) input.fetch(slot);
}

void Session::release() {
  device_.after_call();
  code_.release();
  forget_buffers();
  device_.release();
  host_->release();
  ::munmap(shared_.data(), shared_.size());
}

}  // namespace assay::kernel
