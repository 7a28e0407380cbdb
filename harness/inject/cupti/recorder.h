// Records this process's kernels and copies through CUPTI's activity API. CUPTI is loaded at run
// time. It keeps one recording for a process, so these are free functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace assay::cupti {

// A stream, by CUPTI's numbers.
struct StreamId {
  uint32_t context = 0;
  uint32_t stream = 0;

  bool operator==(const StreamId&) const = default;
};

// One kernel, copy or memset that ran on a GPU.
struct Activity {
  const char* kernel;  // its mangled name, valid during the call; null for a copy or a memset
  uint64_t start_ns;
  uint64_t end_ns;
  uint32_t registers;
  uint32_t device;  // its index among the devices that the process sees
  StreamId stream;
  uint64_t bytes_to_host = 0;  // that it copied from the device
};

// Called for each activity, perhaps on a thread of CUPTI's, and never on two at once.
using ActivityListener = void (*)(const Activity&);

// Returns why it cannot record: there is no libcupti, say, or another tool holds it. A new buffer
// is cleared after each flush, so a caller that flushes often should ask for small buffers.
std::optional<std::string> start_recording(ActivityListener listener,
                                           size_t buffer_bytes = 4 << 20);

// Hands all activity so far to the listener. Returns why some is missing, if any ever was.
std::optional<std::string> flush_recording();

// The version of the libcupti that was loaded, or 0 if none was.
uint32_t library_version();

}  // namespace assay::cupti
