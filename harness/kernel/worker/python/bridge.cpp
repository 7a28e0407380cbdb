// The worker as a library, which assay_worker.py loads. All that keeps time or guards memory is the
// same as for compiled code; Python only wraps the tensors and calls the function.
#include <utility>

#include "kernel/worker/channel.h"
#include "kernel/worker/serve.h"

namespace assay::kernel {
namespace {

// assay_worker.py has the same numbers.
enum class PythonStep { kLoad, kPrepare, kRun, kRelease, kWiden, kDraw };

using PythonHook = void (*)(PythonStep step, const DLTensor* inputs, const DLTensor* outputs);

// What the current step works on. Python reads and sets these through the functions at the end.
CallTensors current_tensors;
std::string current_sample;
Draw current_draw;
bool calls_reference_only = false;
Widening current_widening;
std::span<char* const> current_results;
std::optional<CallFailure> pending_failure;

class PythonCode : public Code {
 public:
  explicit PythonCode(PythonHook hook) : hook_(hook) {}

  void load(const std::string& /*path*/, std::string_view sample) override {
    current_sample = sample;
    take(PythonStep::kLoad);
  }

  void draw(const Draw& how, std::span<const DLTensor> pools) override {
    current_draw = how;
    current_tensors.inputs = pools;
    take(PythonStep::kDraw);
  }

  void prepare(const CallTensors& tensors) override {
    current_tensors = tensors;
    for (size_t i = 0; i < tensors.outputs.size(); ++i) {
      outputs_[i] = tensors.outputs[i].description();
    }
    take(PythonStep::kPrepare);
  }

  void run() override { take(PythonStep::kRun); }
  void widen(const Widening& how, std::span<char* const> results) override {
    current_widening = how;
    current_results = results;
    take(PythonStep::kWiden);
  }
  bool launches_slowly() const override { return true; }
  bool calls_reference() const override { return calls_reference_only; }
  void release() override { take(PythonStep::kRelease); }

 private:
  void take(PythonStep step) const {
    hook_(step, current_tensors.inputs.data(), outputs_.data());
    if (auto failure = std::exchange(pending_failure, std::nullopt)) throw std::move(*failure);
  }

  PythonHook hook_;
  std::array<DLTensor, kMostTensors> outputs_ = {};
};

}  // namespace

// No exception may leave these, since it would have to pass through the interpreter.
#pragma GCC visibility push(default)
extern "C" {

void assay_open_channel() { open_channel(); }

void assay_serve(PythonHook hook) {
  PythonCode code(hook);
  serve(code);
}

// `status` is its name, such as RUNTIME_ERROR.
void assay_fail(const char* status, const char* reason, const char* missing_module) {
  pending_failure = {from_name<Status>(status).value_or(Status::kRuntimeError), reason,
                     missing_module};
}

void assay_adopt(size_t output, char* data, const int64_t* byte_strides) {
  current_tensors.outputs[output].adopt(data, byte_strides);
}

const char* assay_sample() { return current_sample.c_str(); }
const Draw* assay_draw() { return &current_draw; }
void assay_note_calls_reference(int only) { calls_reference_only = only != 0; }
const Widening* assay_widening() { return &current_widening; }

void assay_give_difference(size_t result, const char* data, uint64_t bytes) {
  try {
    current_tensors.device->after_call();
    current_tensors.device->copy(current_results[result], data, bytes);
  } catch (const CallFailure& failure) {
    pending_failure = failure;
  }
}

void assay_poison(size_t output, char* data) {
  try {
    current_tensors.outputs[output].poison_also(data);
  } catch (const CallFailure& failure) {
    pending_failure = failure;
  }
}
}
#pragma GCC visibility pop

}  // namespace assay::kernel
