// Memory that is lent to a solution, between two guard bands that show a write outside it.
#pragma once

#include <string>

#include "kernel/worker/device.h"

namespace assay::kernel {

class GuardedBuffer {
 public:
  // `name` is what messages call it: "the output 'out'". Throws a CallFailure if there is no
  // memory.
  GuardedBuffer(Device& device, std::string name, uint64_t bytes, bool read_only);

  Device& device() const { return *device_; }
  uint64_t size() const { return size_; }
  // The address for the worker's own use, and the one for the solution; see Memory.
  char* own() const { return memory_.own + front_bytes_; }
  char* lent() const { return memory_.lent + front_bytes_; }

  // Each throws a CallFailure that says where.
  void check_guards() const;
  void check_holds(const char* expected) const;

 private:
  // The offset of the first byte that differs, or `bytes`.
  uint64_t first_change(const char* start, const char* expected, uint64_t bytes) const;

  Device* device_;
  std::string name_;
  uint64_t size_;
  uint64_t front_bytes_;
  Memory memory_;
  std::string guards_;  // the front one, then the back one
};

// From now on, a fault in or near a host buffer is reported to the judge by that buffer's name.
void explain_faults();

// Makes explain_faults() forget all buffers. Call it when their memory is freed.
void forget_buffers();

}  // namespace assay::kernel
