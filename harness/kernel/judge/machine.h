// The machine that a judge runs on.
#pragma once

#include <cstdint>
#include <filesystem>

#include "kernel/judge/job.h"

namespace assay::kernel {

uint64_t host_memory_bytes();

// On the PATH, or else in the CUDA Toolkit.
std::optional<std::filesystem::path> find_cuda_program(const std::string& name);

// Of the GPU and of Python only if the job asks. What cannot be used is left empty, with the
// reason.
Machine describe_machine(const Job& job);

}  // namespace assay::kernel
