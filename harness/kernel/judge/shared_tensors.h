// The memory that a judge shares with one worker: a pool for each input, room for each output.
#pragma once

#include <span>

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
  std::span<char> pool(size_t input) const { return place_of(layout_.inputs.at(input)); }
  std::span<const char> output(size_t index) const { return place_of(layout_.outputs.at(index)); }

 private:
  TensorLayout lay_out(const Tensor& tensor, uint64_t spare_elements);
  std::span<char> place_of(const TensorLayout& tensor) const {
    return {memory_ + tensor.shared_at, tensor.shared_bytes};
  }

  Layout layout_ = {};  // the worker can change the copy in the shared memory
  uint64_t size_ = sizeof(Layout);
  Descriptor file_;
  char* memory_ = nullptr;
};

}  // namespace assay::kernel
