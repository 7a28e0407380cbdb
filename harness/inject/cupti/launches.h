// Watches this process's launches through CUPTI's callbacks, for what activity records leave out:
// launches that fail, a kernel's local memory, and code that launches work from the device.
#pragma once

#include <cupti.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace assay::cupti {

struct ObservedLaunchFailure {
  bool refused = false;  // whether the launch was refused; otherwise a kernel faulted
  std::string error;
  // The mangled names of the kernels that may be to blame, or "-" for a graph. A fault shows only
  // later, and wipes the records of the work before it, so for a fault these are all the kernels
  // that were launched since the last synchronize.
  std::set<std::string, std::less<>> kernels;
};

// It is called for the first failure only, on any thread.
using FailureListener = void (*)(const ObservedLaunchFailure&);

// CUPTI allows only one subscriber, so the other parts of the library get their events through
// these functions. Any of them may be null.
struct FurtherListeners {
  bool (*wants_call)(std::string_view driver_function) = nullptr;
  void (*see_call)(const CUpti_CallbackData&) = nullptr;
  void (*see_module)(std::string_view cubin) = nullptr;
};

// Returns why it cannot watch. The listener may be null.
std::optional<std::string> start_watching(FailureListener listener, FurtherListeners further = {});

// Waits for all kernels, so that a fault which the program never asked about is reported too.
// Returns false if one is still running after some seconds.
bool await_kernels();

// Whether code was loaded that can start work from the device. CUPTI has no records of such work.
bool device_can_launch();

// The local memory of each thread of a kernel that was launched. Activity records always give 0.
uint32_t local_bytes_of(const std::string& kernel);

}  // namespace assay::cupti
