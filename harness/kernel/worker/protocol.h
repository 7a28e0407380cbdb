// What a judge and a worker say to each other. The worker's standard input is a socket of packets,
// on which each WorkerRequest gets one WorkerReply; tensors go through shared memory. Once a
// solution is loaded the worker is not trusted, so it is given inputs and never told what is right.
#pragma once

#include <dlpack/dlpack.h>

#include <array>
#include <cstdint>

#include "kernel/definition/definition.h"
#include "kernel/judge/input_values.h"
#include "kernel/judge/status.h"

namespace assay::kernel {

using WireText = std::array<char, 512>;

struct TensorLayout {
  WireText name;
  Dtype dtype;
  DLDataType dlpack_type;
  int32_t ndim;
  std::array<int64_t, kMostDimensions> shape;
  bool on_host;
  bool mutated;
  bool is_drawn;  // by the worker itself; on a GPU it then has no pool in the shared memory
  uint64_t bytes;
  uint64_t pool_at;  // in the shared memory, for an input
  uint64_t pool_bytes;
  uint64_t result_at;  // likewise, for an output or a mutated input: of its first slot
  uint64_t slot_bytes;
};

// The start of the shared memory.
struct SharedLayout {
  std::array<char, 4096> library;
  uint64_t sample_at;
  uint64_t sample_bytes;
  size_t input_count;
  size_t output_count;
  std::array<TensorLayout, kMostTensors> inputs;
  std::array<TensorLayout, kMostTensors> outputs;
};

// A worker gets kOpen once. For each workload it then gets kSetUp, kLoad, any number of calls, and
// kRelease if it is to be kept. A call is kCall, kFetch and often kCheckMemory, or else kWiden
// alone. The actions after kSetUp count towards the timeout, so their order matters.
enum class WorkerAction {
  kDescribeGpu,  // the only request that its worker gets
  kOpen,         // opens the device
  kSetUp,        // comes with the descriptor of the shared memory
  kLoad,         // the first action in which the solution's code runs
  kCall,
  kWiden,        // in place of a call, for a reference in Python
  kCheckMemory,  // checks the inputs and the guard bands
  kFetch,        // copies the results to the shared memory
  kRelease,      // frees the workload, after which another can be set up
};

// How long each side may poll before it sleeps. Waking a process can take a virtual machine longer
// than a whole call takes the GPU.
constexpr double kBusyPollSeconds = 0.005;

// Asks for a run in float64. The reference is called as usual, and again with its floats widened.
// The place of each result then gets a bfloat16 for each value: the second result less the first.
// assay_float64.py has the same structure.
struct Widening {
  uint64_t seed = 0;
  uint32_t moved_inputs = 0;  // a bit for each; their values move by up to half a unit, at random
  int32_t direction = 1;      // -1 moves each the other way
  uint32_t probed_input = 0;
  uint32_t probe_stride = 0;  // if not 0, one of so many values of that input changes altogether
};

// What a worker opens a GPU for.
enum class GpuUse {
  kTiming,
  kQuickChecks,  // of thousands of tiny samples, with few waits for a GPU that others use too
  kSanitizing,   // CUPTI is left alone, and buffers have no guards
};

struct WorkerRequest {
  WorkerAction action;
  // It comes back in the reply, which a solution thus cannot send in the worker's name.
  uint64_t nonce;

  // For kOpen.
  bool on_gpu;
  GpuUse use;
  bool busy_polls;  // both sides poll for kBusyPollSeconds before they sleep

  // For kCall and kWiden.
  std::array<bool, kMostTensors> pool_changed;
  std::array<uint64_t, kMostTensors> windows;  // where each input starts in its pool, in bytes
  std::array<uint8_t, kMostTensors> poisons;
  int core = -1;  // the core on which to make the call, or -1 for any

  Draw draw;              // for inputs that the worker draws itself, if their pools have changed
  bool gives_head_start;  // the GPU waits while code that launches slowly queues its work
  Widening widening;

  // For kWiden and kFetch: where the results go.
  uint64_t slot;
};

struct GpuDescription {
  WireText name;
  int architecture;    // 90
  int driver_version;  // 13000
  uint32_t cupti_version;
  double copy_bandwidth;
  uint64_t memory_bytes;
  bool exclusive;  // only one process at a time may use it
};

struct CallTimes {
  double seconds;       // the kernel's
  double host_seconds;  // from the call until the device was idle
  double busy_seconds;  // all that the request took, by the same clock
  bool timed_by_host;   // although it ran on a GPU
};

struct WorkerReply {
  uint64_t nonce;
  Status status;
  WireText reason;
  WireText missing_module;
  CallTimes times;
  bool calls_reference;
  std::array<char, 2048> kernels;  // that the call launched on a GPU, a line for each
  GpuDescription gpu;
};

// Cuts the text to fit, with its NUL.
template <size_t kSize>
void put_text(std::array<char, kSize>& into, std::string_view text) {
  into[text.copy(into.data(), kSize - 1)] = '\0';
}

template <size_t kSize>
std::string get_text(const std::array<char, kSize>& from) {
  const std::string_view all(from.data(), kSize);
  return std::string(all.substr(0, all.find('\0')));
}

// Ends the evaluation of one solution on one workload.
struct CallFailure {
  Status status;
  std::string reason;
  std::string missing_module;  // that Python could not find, if that was the failure
};

}  // namespace assay::kernel
