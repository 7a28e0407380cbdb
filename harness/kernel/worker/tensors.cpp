#include "kernel/worker/tensors.h"

#include <algorithm>

#include "kernel/judge/input_values.h"

namespace assay::kernel {
namespace {

constexpr uint64_t kSamples = 256;

std::string tensor_title(const TensorLayout& layout, bool is_input) {
  return (is_input ? "the input '" : "the output '") + get_text(layout.name) + "'";
}

std::string dimensions_text(int32_t ndim, const int64_t* shape) {
  if (ndim < 0 || ndim > 2 * static_cast<int32_t>(kMostDimensions) || (ndim > 0 && !shape)) {
    return "of " + std::to_string(ndim) + " dimensions";
  }
  std::string text;
  for (int32_t i = 0; i < ndim; ++i) text += (i > 0 ? ", " : "") + std::to_string(shape[i]);
  return "[" + text + "]";
}

std::string dlpack_text(DLDataType dtype) {
  constexpr auto kCodes = names("int", "uint", "float", "handle", "bfloat", "complex", "bool");
  if (dtype.code >= kCodes.size()) {
    return "{" + std::to_string(dtype.code) + ", " + std::to_string(dtype.bits) + ", " +
           std::to_string(dtype.lanes) + "}";
  }
  return std::string(kCodes[dtype.code]) + std::to_string(dtype.bits) +
         (dtype.lanes == 1 ? "" : "x" + std::to_string(dtype.lanes));
}

}  // namespace

LentTensor::LentTensor(Device& device, const TensorLayout& layout, char* shared, bool is_input)
    : layout_(&layout),
      shared_(shared),
      buffer_(device, tensor_title(layout, is_input), layout.bytes, is_input && !layout.mutated) {}

DLTensor LentTensor::describe() {
  lent_shape_ = layout_->shape;
  return {.data = buffer_.lent(),
          .device = buffer_.device().dlpack_device(),
          .ndim = layout_->ndim,
          .dtype = layout_->dlpack_type,
          .shape = lent_shape_.data()};
}

InputTensor::InputTensor(Device& device, const TensorLayout& layout, char* shared)
    : LentTensor(device, layout, shared, true), pool_(shared + layout.pool_at) {
  constexpr uint64_t kQuicklySent = 64 << 10;
  if (device.dlpack_device().device_type == kDLCPU ||
      (!layout.is_drawn && layout.pool_bytes <= kQuicklySent))
    return;
  pool_ = GuardedBuffer(device, "the values of " + tensor_title(layout, true),
                        std::max(layout.pool_bytes, layout.bytes), false)
              .own();
}

DLTensor InputTensor::describe_pool() {
  DLTensor pool = describe();
  pool.data = pool_;
  return pool;
}

void InputTensor::refresh(bool pool_changed, uint64_t window) {
  const char* const given = shared_ + layout_->pool_at;
  if (pool_changed && pool_ != given && !layout_->is_drawn)
    buffer_.device().copy(pool_, given, layout_->pool_bytes);
  window_ = window;
  buffer_.device().copy(buffer_.own(), pool_ + window, buffer_.size());
}

void InputTensor::check_memory() const {
  if (!layout_->mutated &&
      !buffer_.device().surely_equal(buffer_.own(), pool_ + window_, buffer_.size())) {
    std::vector<char> drawn(layout_->is_drawn ? buffer_.size() : 0);
    buffer_.device().copy(drawn.data(), pool_, drawn.size());
    buffer_.check_holds(layout_->is_drawn ? drawn.data() : shared_ + layout_->pool_at + window_);
  }
  buffer_.check_guards();
}

void InputTensor::fetch(uint64_t slot) const {
  if (layout_->mutated) buffer_.device().copy(shared_result(slot), buffer_.own(), buffer_.size());
}

OutputTensor::OutputTensor(Device& device, const TensorLayout& layout, char* shared)
    : LentTensor(device, layout, shared, false) {
  samples_.reserve(kSamples);
}

void OutputTensor::poison(uint8_t byte) {
  buffer_.device().fill(buffer_.own(), byte, buffer_.size());
  description_ = describe();
  result_ = StridedView(*layout_, buffer_.own());
  poison_ = byte;
  lent_ = false;
}

std::optional<CallFailure> OutputTensor::refusal(DLDataType dtype, int32_t ndim,
                                                 const int64_t* shape) const {
  const auto mismatch = [&](Status status, const std::string& asked, const std::string& defined) {
    return CallFailure{status, "asked for " + tensor_title(*layout_, false) + " " + asked +
                                   ", but it is " + defined};
  };
  if (ndim != layout_->ndim || (ndim > 0 && !shape) ||
      !std::equal(shape, shape + ndim, layout_->shape.begin())) {
    return mismatch(Status::kIncorrectShape, "with the shape " + dimensions_text(ndim, shape),
                    dimensions_text(layout_->ndim, layout_->shape.data()));
  }
  const DLDataType defined = layout_->dlpack_type;
  if (dtype.code != defined.code || dtype.bits != defined.bits || dtype.lanes != defined.lanes) {
    return mismatch(
        Status::kIncorrectDtype, "as " + dlpack_text(dtype),
        layout_->dtype == Dtype::kBool ? "bool: {ASSAY_DL_BOOL, 8, 1}" : dlpack_text(defined));
  }
  return std::nullopt;
}

DLTensor* OutputTensor::lend() {
  lent_ = true;
  return &description_;
}

void OutputTensor::adopt(char* data, const int64_t* byte_strides) {
  result_ = StridedView(*layout_, data, byte_strides);
  lent_ = true;
}

void OutputTensor::require_lent() const {
  if (lent_) return;
  throw CallFailure{Status::kIncorrectShape,
                    "never asked call->output for " + tensor_title(*layout_, false)};
}

void OutputTensor::sample(uint64_t secret) {
  samples_.clear();
  const uint64_t size = buffer_.size();
  if (size == 0 || buffer_.device().dlpack_device().device_type != kDLCPU) return;
  for (uint64_t i = 0; i < kSamples; ++i) {
    const uint64_t at = i == 0 ? size - 1 : random_bits(secret, i) % size;
    samples_.emplace_back(at, *result_.address_of(at));
  }
}

void OutputTensor::fetch(uint64_t slot) const {
  result_.read(buffer_.device(), shared_result(slot));
  for (const auto& [at, byte] : samples_) {
    if (*result_.address_of(at) == byte) continue;
    throw CallFailure{Status::kRuntimeError, "went on writing to " + tensor_title(*layout_, false) +
                                                 " after it had returned; wait for its threads"};
  }
}

}  // namespace assay::kernel
