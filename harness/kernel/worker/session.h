// One solution on one workload, inside the worker. What goes wrong is thrown as a CallFailure.
#pragma once

#include <assay/kernel.h>

#include <memory>
#include <mutex>
#include <vector>

#include "kernel/worker/tensors.h"

namespace assay::kernel {

class Session {
 public:
  // Maps the shared memory and closes its descriptor, through which it could be cut short.
  explicit Session(int shared_memory);

  void load();
  CallTimes call(const Request& request);
  void audit() const;
  void fetch(const Request& request) const;

 private:
  struct OwnedCall : AssayCall {
    Session* session;
  };

  void prepare(const Request& request);
  int run_kernel(OwnedCall& call) const;
  DLTensor* lend_output(int32_t index, DLDataType dtype, int32_t ndim, const int64_t* shape);
  void* lend_scratch(size_t bytes);

  Layout layout_ = {};
  std::unique_ptr<Device> host_;
  std::unique_ptr<Device> device_;
  std::vector<InputTensor> inputs_;
  std::vector<OutputTensor> outputs_;

  // Kept from call to call, so that only the first pays for allocating.
  std::vector<Buffer> scratch_;
  size_t scratch_lent_ = 0;
  std::mutex scratch_mutex_;

  decltype(&assay_kernel) kernel_ = nullptr;
  const char* (*last_cuda_error_)() = nullptr;
};

}  // namespace assay::kernel
