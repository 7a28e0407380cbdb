// The machine that a judge runs on.
#pragma once

#include <cstdint>
#include <filesystem>

#include "kernel/judge/job.h"

namespace assay::kernel {

uint64_t host_memory_bytes();

// Looks on the PATH, and then in the CUDA Toolkit.
std::optional<std::filesystem::path> find_cuda_program(const std::string& name);

// The GPU and Python are described only if the job asks for them. One that cannot be used is left
// empty, with the reason.
Machine describe_machine(const Job& job);

}  // namespace assay::kernel
