// The inputs and outputs of a call, as the worker keeps them.
#pragma once

#include <optional>
#include <vector>

#include "kernel/worker/guarded_buffer.h"
#include "kernel/worker/strided_view.h"

namespace assay::kernel {

// What inputs and outputs share: a guarded buffer that is lent to the solution for each call.
class LentTensor {
 public:
  // The description is made anew for each call, since a solution can write to it too.
  DLTensor describe();

  // Where the judge reads an output, or a mutated input.
  char* shared_result(uint64_t slot) const {
    return shared_ + layout_->result_at + slot * layout_->slot_bytes;
  }

 protected:
  LentTensor(Device& device, const TensorLayout& layout, char* shared, bool is_input);

  const TensorLayout* layout_;
  char* shared_;
  GuardedBuffer buffer_;

 private:
  std::array<int64_t, kMostDimensions> lent_shape_ = {};
};

class InputTensor : public LentTensor {
 public:
  InputTensor(Device& device, const TensorLayout& layout, char* shared);

  DLTensor describe_pool();

  // Fills the tensor from its pool, starting at byte `window`.
  void refresh(bool pool_changed, uint64_t window);
  void check_memory() const;
  void fetch(uint64_t slot) const;  // if it is mutated

 private:
  char* pool_;  // on the device
  uint64_t window_ = 0;
};

class OutputTensor : public LentTensor {
 public:
  OutputTensor(Device& device, const TensorLayout& layout, char* shared);

  void poison(uint8_t byte);

  // The failure if a solution asks for this output with the wrong type or shape.
  std::optional<CallFailure> refusal(DLDataType dtype, int32_t ndim, const int64_t* shape) const;
  DLTensor* lend();
  void require_lent() const;

  // Takes this call's result from memory that the solution allocated, on the same device.
  void adopt(char* data, const int64_t* byte_strides);

  const DLTensor& description() const { return description_; }
  // Fills another block of this output's size with the same poison.
  void poison_also(char* memory) const { buffer_.device().fill(memory, poison_, buffer_.size()); }

  // Notes some of its bytes, the moment that the call returns. If fetch() finds them changed, then
  // a thread of the solution's went on working after the clock had stopped.
  void sample(uint64_t secret);
  void fetch(uint64_t slot) const;
  void check_memory() const { buffer_.check_guards(); }

 private:
  DLTensor description_ = {};
  StridedView result_;
  uint8_t poison_ = 0;
  bool lent_ = false;
  std::vector<std::pair<uint64_t, char>> samples_;
};

}  // namespace assay::kernel
