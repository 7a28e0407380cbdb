// Has the CUDA driver load the injector into a program, and reads what it wrote. Each process that
// used CUDA leaves one log, which is complete once it exits:
//
//   suspect MANGLED_NAME       for each kernel that the failure below may concern; - is a graph
//   refused ERROR, or faulted ERROR
//   kernel LAUNCHES NANOSECONDS REGISTERS LOCAL_BYTES MANGLED_NAME
//   sass OWN FUNCTIONS MANGLED_NAME       the two hashes of a KernelCode
//   copies COUNT NANOSECONDS
//   span FIRST_START LAST_END
//   device MODEL
//   problem TEXT
//   end
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/environment.h"
#include "model/gpu_activity.h"

namespace assay {

constexpr const char* kGpuLogsVariable = "ASSAY_GPU_LOGS";

std::filesystem::path injector_path();

// Makes `folder` afresh and adds to `env`. Returns why the program cannot be observed instead.
std::optional<std::string> inject(Environment& env, const std::filesystem::path& folder);

// No log at all means that CUDA was never started, and so that no kernel ran.
GpuActivity read_activity(const std::filesystem::path& folder);

void add_activity_log(std::string_view log, GpuActivity& activity);

}  // namespace assay
