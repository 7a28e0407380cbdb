// A FlashInfer-Bench data set, read where it lies: definitions/, workloads/ and solutions/, each
// with folders of any depth. Files belong together by the names inside them, not by their paths.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kernel/definition/catalog.h"

namespace assay::kernel {

// A kernel for each definition that is named, or for all if none is. Solutions with no definition
// make one more, the last, in which each says why it is unusable. Throws one Error with
// every mistake in the definitions and workloads; a tensor file that is absent is none.
std::vector<Kernel> load_dataset(const std::filesystem::path& folder,
                                 const std::vector<std::string>& names);

}  // namespace assay::kernel
