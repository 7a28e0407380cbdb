// The memory that a judge shares with one worker. It starts with a SharedLayout. Each input has a
// pool of values, and each result has a slot for every call of a turn.
#pragma once

#include <span>
#include <vector>

#include "kernel/judge/job.h"
#include "kernel/worker/protocol.h"
#include "os/file.h"

namespace assay::kernel {

class SharedTensors {
 public:
  SharedTensors(const Workload& workload, const Library& library, size_t slots);
  SharedTensors(const SharedTensors&) = delete;
  SharedTensors& operator=(const SharedTensors&) = delete;
  ~SharedTensors();

  int descriptor() const { return file_.get(); }
  std::span<char> pool(size_t input) const {
    return {memory_ + layout_.inputs.at(input).pool_at, layout_.inputs.at(input).pool_bytes};
  }
  const char* result(size_t index, size_t slot) const {
    return memory_ + results_.at(index)->result_at + slot * results_.at(index)->slot_bytes;
  }

 private:
  uint64_t reserve(uint64_t bytes);
  void reserve_result(const Tensor& tensor, size_t slots, TensorLayout& layout);

  std::vector<const TensorLayout*> results_;
  SharedLayout layout_ = {};  // the worker can change the copy in the shared memory
  uint64_t size_ = sizeof(SharedLayout);
  Descriptor file_;
  char* memory_ = nullptr;
};

}  // namespace assay::kernel
