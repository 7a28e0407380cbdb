// The memory that a judge shares with one worker: a pool for each input, room for each result.
#pragma once

#include <span>
#include <vector>

#include "kernel/judge/job.h"
#include "kernel/worker/protocol.h"
#include "os/file.h"

namespace assay::kernel {

class SharedTensors {
 public:
  SharedTensors(const Workload& workload, const Library& library);
  SharedTensors(const SharedTensors&) = delete;
  SharedTensors& operator=(const SharedTensors&) = delete;
  ~SharedTensors();

  int descriptor() const { return file_.get(); }
  std::span<char> pool(size_t input) const {
    return {memory_ + layout_.inputs.at(input).pool_at, layout_.inputs.at(input).pool_bytes};
  }
  const char* result(size_t index) const { return memory_ + results_at_.at(index); }

 private:
  uint64_t reserve(uint64_t bytes);
  uint64_t reserve_result(const Tensor& tensor);

  std::vector<uint64_t> results_at_;
  Layout layout_ = {};  // the worker can change the copy in the shared memory
  uint64_t size_ = sizeof(Layout);
  Descriptor file_;
  char* memory_ = nullptr;
};

}  // namespace assay::kernel
