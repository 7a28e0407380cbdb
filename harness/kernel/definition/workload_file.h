// A suite: JSON Lines, each a Trace that has only a definition's name and a workload.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "kernel/definition/definition.h"
#include "kernel/definition/workload.h"

namespace assay::kernel {

constexpr uint64_t kMostSuiteBytes = 16'000'000;

// The workloads that fit the definition; each other line adds to `mistakes`. The safetensors files
// that they name are not opened.
std::vector<Workload> parse_workloads(std::string_view bytes, const std::string& file,
                                      const Definition& definition, Mistakes& mistakes);

}  // namespace assay::kernel
