// Records this process's kernels and copies through CUPTI's activity API. CUPTI is loaded at run
// time. It keeps one recording for a process, so these are free functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace assay::cupti {

// A stream, by CUPTI's numbers.
struct Queue {
  uint32_t context = 0;
  uint32_t stream = 0;

  bool operator==(const Queue&) const = default;
};

struct Activity {
  const char* kernel;  // its mangled name, valid during the call; null for a copy or a memset
  uint64_t start_ns;
  uint64_t end_ns;
  uint32_t registers;
  uint32_t device;  // among those that the process sees
  Queue queue;
  uint64_t bytes_to_host = 0;  // that it copied from the device
};

// Called for each activity, perhaps on a thread of CUPTI's, and never on two at once.
using Listener = void (*)(const Activity&);

// Returns why it cannot record: there is no libcupti, say, or another tool holds it. CUPTI clears
// a new buffer after each flush, so one who flushes often wants them small.
std::optional<std::string> start_recording(Listener listener, size_t buffer_bytes = 4 << 20);

// Hands all activity so far to the listener. Returns why some is missing, if any ever was.
std::optional<std::string> flush_recording();

// Of the library that was loaded; 0 if none was.
uint32_t library_version();

}  // namespace assay::cupti
