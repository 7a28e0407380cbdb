// One solution on one workload, inside the worker. What goes wrong is thrown as a CallFailure.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernel/worker/code.h"

namespace assay::kernel {

class Session {
 public:
  // Maps the shared memory and closes its descriptor, through which it could be cut short.
  Session(int shared_memory, Device& device, Code& code);

  void load();
  CallTimes call(const WorkerRequest& request);
  void widen(const WorkerRequest& request);
  void check_memory() const;
  void fetch(uint64_t slot) const;

  // Frees its memory, so that the worker can take another workload.
  void release();

 private:
  void prepare(const WorkerRequest& request);

  std::span<char> shared_;
  SharedLayout layout_ = {};
  std::unique_ptr<Device> host_;
  Device& device_;
  Code& code_;
  std::vector<InputTensor> inputs_;
  std::vector<OutputTensor> outputs_;
  std::array<DLTensor, kMostTensors> descriptions_ = {};
};

}  // namespace assay::kernel
