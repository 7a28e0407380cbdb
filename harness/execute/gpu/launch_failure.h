// Says why a side fails whose launch was refused or whose kernel faulted, and names the kernel.
#pragma once

#include <functional>
#include <string>

#include "model/gpu_activity.h"
#include "os/process.h"

namespace assay {

// What `process` did under injection. If any of several kernels may have faulted, `run` gets it
// once more, with launches that wait for their kernel.
GpuActivity activity_of(const Process& process, const std::function<void(const Process&)>& run);

std::string describe(const LaunchFailure& failure);

}  // namespace assay
