// Where a kernel's tensors live and its time is taken. What goes wrong is thrown as a CallFailure.
// Memory lasts until release(), or ends with the worker.
#pragma once

#include <chrono>
#include <memory>
#include <span>

#include "kernel/worker/protocol.h"

namespace assay::kernel {

// Two addresses of the same bytes, which differ if the solution may only read them.
struct Memory {
  char* own = nullptr;
  char* lent = nullptr;
};

class Device {
 public:
  virtual ~Device() = default;

  virtual DLDevice dlpack_device() const = 0;
  virtual void* stream() const = 0;

  // Returns null addresses if there is not enough memory.
  virtual Memory allocate(uint64_t bytes, bool read_only) = 0;

  // Makes copies to and from this host memory quicker, where it can.
  virtual void pin(std::span<char> /*memory*/) {}

  // Frees all that was allocated or pinned.
  virtual void release() = 0;

  // Compares two stretches of the device's memory. It also returns false if it has no quick way to
  // tell.
  virtual bool surely_equal(const char* one, const char* other, uint64_t bytes) = 0;

  // Either side may be host memory. What these two write to the host is there when they return, and
  // what they write to the device is there when before_call() returns.
  virtual void copy(char* to, const char* from, uint64_t bytes) = 0;
  virtual void fill(char* to, uint8_t byte, uint64_t bytes) = 0;

  virtual void before_call() = 0;
  // Lets the host queue the coming call's work before a GPU begins on it.
  virtual void give_head_start() {}
  // Waits for all the work that the call started.
  virtual void after_call() = 0;
  // The time of that work, given what the host's clock saw.
  virtual CallTimes call_times(double host_seconds) = 0;
  // Waits for the work so far, which is then charged to no call.
  virtual void forget_work() {}
  // The GPU kernels of the call that was last timed, a line for each.
  virtual std::string launched_kernels() const { return ""; }

  // Whether buffers get guard bands. Under a sanitizer they don't, since it would take the bands
  // for part of the buffer.
  virtual bool wants_guards() const { return true; }
};

// Host memory has this much before and after it that faults when touched.
constexpr uint64_t kFenceBytes = 16 << 20;

std::unique_ptr<Device> open_cpu();
std::unique_ptr<Device> open_gpu(GpuUse use);
GpuDescription describe_gpu();

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace assay::kernel
