// A FlashInfer-Bench data set, read where it lies: definitions/, workloads/ and solutions/, each
// with folders of any depth. Files belong together by the names inside them, not by their paths.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kernel/definition/catalog.h"

namespace assay::kernel {

// Returns a kernel for each named definition, or for all if `names` is empty. Solutions that have
// no definition come last, in a placeholder (see Kernel::holds_orphans). Throws one Error with
// every mistake in the definitions and workloads. An absent tensor file is not a mistake, and only
// sets Workload::absent.
std::vector<Kernel> load_dataset(const std::filesystem::path& folder,
                                 const std::vector<std::string>& names);

}  // namespace assay::kernel
