#include "kernel/worker/session.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "kernel/worker/channel.h"

namespace assay::kernel {
namespace {

char* map_shared(int descriptor) {
  struct stat file = {};
  ::fstat(descriptor, &file);
  void* const memory = ::mmap(nullptr, static_cast<size_t>(file.st_size), PROT_READ | PROT_WRITE,
                              MAP_SHARED, descriptor, 0);
  ::close(descriptor);
  if (memory == MAP_FAILED) throw CallFailure{Status::kRuntimeError, "cannot map the tensors"};
  return static_cast<char*>(memory);
}

}  // namespace

Session::Session(int shared_memory) {
  char* const shared = map_shared(shared_memory);
  std::memcpy(&layout_, shared, sizeof layout_);
  host_ = open_cpu();
  device_ = layout_.on_gpu ? open_gpu() : open_cpu();
  for (size_t i = 0; i < layout_.input_count; ++i) {
    const TensorLayout& input = layout_.inputs[i];
    inputs_.emplace_back(input.on_host ? *host_ : *device_, input, shared);
  }
  for (size_t i = 0; i < layout_.output_count; ++i) {
    outputs_.emplace_back(*device_, layout_.outputs[i], shared);
  }
}

void Session::load() {
  explain_faults();
  // Not sooner, because the memory of the inputs counts as a file.
  constexpr rlimit kLargestFile = {1 << 30, 1 << 30};
  ::setrlimit(RLIMIT_FSIZE, &kLargestFile);
  const std::string path = get_text(layout_.library);
  // RTLD_LOCAL, so that a solution which defines clock_gettime changes only its own.
  void* const library = ::dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    std::string cause = ::dlerror();
    if (cause.starts_with(path + ": ")) cause.erase(0, path.size() + 2);
    throw CallFailure{Status::kCompileError, "it cannot be loaded: " + cause};
  }
  kernel_ = reinterpret_cast<decltype(kernel_)>(::dlsym(library, "assay_kernel"));
  last_cuda_error_ =
      reinterpret_cast<decltype(last_cuda_error_)>(::dlsym(library, "assay_last_cuda_error"));
  if (!kernel_) {
    throw CallFailure{Status::kCompileError,
                      "it does not define extern \"C\" int assay_kernel(AssayCall* call)"};
  }
}

// The inputs come last, which leaves a thread that watches them no head start.
void Session::prepare(const Request& request) {
  for (const Buffer& block : scratch_) device_->fill(block.own(), 0xff, block.size());
  scratch_lent_ = 0;
  for (size_t i = 0; i < outputs_.size(); ++i) outputs_[i].poison(request.poisons[i]);
  for (size_t i = 0; i < inputs_.size(); ++i) {
    inputs_[i].refresh(request.pool_changed[i], request.windows[i]);
  }
  device_->before_call();
}

int Session::run_kernel(OwnedCall& call) const {
  try {
    return kernel_(&call);
  } catch (const std::exception& error) {
    throw CallFailure{Status::kRuntimeError, std::string("threw an exception: ") + error.what()};
  } catch (...) {
    throw CallFailure{Status::kRuntimeError, "threw an exception"};
  }
}

CallTimes Session::call(const Request& request) {
  const auto received = std::chrono::steady_clock::now();
  std::array<DLTensor, kMostTensors> inputs = {};
  for (size_t i = 0; i < inputs_.size(); ++i) inputs[i] = inputs_[i].describe();
  OwnedCall call = {{inputs.data(), static_cast<int32_t>(inputs_.size()), device_->stream()}, this};
  call.output = [](AssayCall* own, int32_t index, DLDataType dtype, int32_t ndim,
                   const int64_t* shape) {
    return static_cast<OwnedCall*>(own)->session->lend_output(index, dtype, ndim, shape);
  };
  call.scratch = [](AssayCall* own, size_t bytes) {
    return static_cast<OwnedCall*>(own)->session->lend_scratch(bytes);
  };
  prepare(request);

  const auto start = std::chrono::steady_clock::now();
  const int code = run_kernel(call);
  device_->after_call();
  const double host_seconds = seconds_since(start);
  for (OutputTensor& output : outputs_) output.sample(request.nonce);

  if (const char* error = last_cuda_error_ ? last_cuda_error_() : nullptr) {
    throw CallFailure{Status::kRuntimeError, std::string("CUDA error: ") + error};
  }
  if (code != 0) throw CallFailure{Status::kRuntimeError, "returned " + std::to_string(code)};
  for (const OutputTensor& output : outputs_) output.require_lent();
  return {device_->call_seconds(host_seconds), host_seconds, seconds_since(received),
          device_->timed_by_host()};
}

// A refusal is reported at once, so that it outranks whatever the solution does with the null.
DLTensor* Session::lend_output(int32_t index, DLDataType dtype, int32_t ndim,
                               const int64_t* shape) {
  if (index < 0 || static_cast<size_t>(index) >= outputs_.size()) {
    send_failure(Status::kIncorrectShape, "asked for output " + std::to_string(index) +
                                              ", but the last is " +
                                              std::to_string(outputs_.size() - 1));
    return nullptr;
  }
  if (const auto refusal = outputs_[index].refusal(dtype, ndim, shape)) {
    send_failure(refusal->status, refusal->reason);
    return nullptr;
  }
  return outputs_[index].lend();
}

void* Session::lend_scratch(size_t bytes) {
  const std::lock_guard lock(scratch_mutex_);
  const auto next = static_cast<ptrdiff_t>(scratch_lent_);
  // Of exactly that size, or its guard band would not be at its end.
  auto block = std::ranges::find(scratch_.begin() + next, scratch_.end(), bytes, &Buffer::size);
  if (block == scratch_.end()) {
    try {
      block = scratch_.emplace(block, *device_, "a block of scratch", bytes, false);
      device_->fill(block->own(), 0xff, bytes);
    } catch (const CallFailure&) {
      return nullptr;
    }
  }
  std::iter_swap(block, scratch_.begin() + next);
  return scratch_[scratch_lent_++].lent();
}

void Session::audit() const {
  for (const OutputTensor& output : outputs_) output.audit();
  for (const Buffer& block : scratch_) block.check_guards();
  for (const InputTensor& input : inputs_) input.audit();
}

void Session::fetch(const Request& request) const {
  for (size_t i = 0; i < outputs_.size(); ++i) outputs_[i].fetch(request.wanted[i]);
}

}  // namespace assay::kernel
