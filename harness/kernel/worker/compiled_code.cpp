#include <assay/kernel.h>
#include <dlfcn.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "kernel/worker/channel.h"
#include "kernel/worker/code.h"

namespace assay::kernel {
namespace {

class CompiledCode : public Code {
 public:
  void load(const std::string& path, std::string_view sample) override;
  void prepare(const CallTensors& tensors) override;
  void run() override;
  void check_call() const override;
  void check_memory() const override {
    for (const GuardedBuffer& block : scratch_) block.check_guards();
  }
  void release() override { scratch_.clear(); }

 private:
  struct OwnedCall : AssayCall {
    CompiledCode* code;
  };

  DLTensor* lend_output(int32_t index, DLDataType dtype, int32_t ndim, const int64_t* shape);
  void* lend_scratch(size_t bytes);

  CallTensors tensors_;
  OwnedCall call_ = {};
  int returned_ = 0;

  // Kept from call to call, so that only the first pays for allocating.
  std::vector<GuardedBuffer> scratch_;
  size_t scratch_lent_ = 0;
  std::mutex scratch_mutex_;

  decltype(&assay_kernel) kernel_ = nullptr;
  const char* (*last_cuda_error_)() = nullptr;
};

void CompiledCode::load(const std::string& path, std::string_view /*sample*/) {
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

void CompiledCode::prepare(const CallTensors& tensors) {
  tensors_ = tensors;
  for (const GuardedBuffer& block : scratch_) tensors.device->fill(block.own(), 0xff, block.size());
  scratch_lent_ = 0;
  call_ = {{tensors.inputs.data(), static_cast<int32_t>(tensors.inputs.size()),
            tensors.device->stream()},
           this};
  call_.output = [](AssayCall* own, int32_t index, DLDataType dtype, int32_t ndim,
                    const int64_t* shape) {
    return static_cast<OwnedCall*>(own)->code->lend_output(index, dtype, ndim, shape);
  };
  call_.scratch = [](AssayCall* own, size_t bytes) {
    return static_cast<OwnedCall*>(own)->code->lend_scratch(bytes);
  };
}

void CompiledCode::run() {
  try {
    returned_ = kernel_(&call_);
  } catch (const std::exception& error) {
    throw CallFailure{Status::kRuntimeError, std::string("threw an exception: ") + error.what()};
  } catch (...) {
    throw CallFailure{Status::kRuntimeError, "threw an exception"};
  }
}

void CompiledCode::check_call() const {
  if (const char* error = last_cuda_error_ ? last_cuda_error_() : nullptr) {
    throw CallFailure{Status::kRuntimeError, std::string("CUDA error: ") + error};
  }
  if (returned_ != 0) {
    throw CallFailure{Status::kRuntimeError, "returned " + std::to_string(returned_)};
  }
}

// A refusal is reported at once, so that it outranks whatever the solution does with the null.
DLTensor* CompiledCode::lend_output(int32_t index, DLDataType dtype, int32_t ndim,
                                    const int64_t* shape) {
  if (index < 0 || static_cast<size_t>(index) >= tensors_.outputs.size()) {
    const size_t count = tensors_.outputs.size();
    send_failure(Status::kIncorrectShape,
                 "asked for output " + std::to_string(index) + ", but " +
                     (count == 0 ? "there is none" : "the last is " + std::to_string(count - 1)));
    return nullptr;
  }
  if (const auto refusal = tensors_.outputs[index].refusal(dtype, ndim, shape)) {
    send_failure(refusal->status, refusal->reason);
    return nullptr;
  }
  return tensors_.outputs[index].lend();
}

void* CompiledCode::lend_scratch(size_t bytes) {
  const std::lock_guard lock(scratch_mutex_);
  const auto next = static_cast<ptrdiff_t>(scratch_lent_);
  // Of exactly that size, or its guard band would not be at its end.
  auto block =
      std::ranges::find(scratch_.begin() + next, scratch_.end(), bytes, &GuardedBuffer::size);
  if (block == scratch_.end()) {
    try {
      block = scratch_.emplace(block, *tensors_.device, "a block of scratch", bytes, false);
      tensors_.device->fill(block->own(), 0xff, bytes);
    } catch (const CallFailure&) {
      return nullptr;
    }
  }
  std::iter_swap(block, scratch_.begin() + next);
  return scratch_[scratch_lent_++].lent();
}

}  // namespace

std::unique_ptr<Code> compiled_code() { return std::make_unique<CompiledCode>(); }

}  // namespace assay::kernel
