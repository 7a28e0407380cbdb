// What Python source imports, found without an interpreter.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace assay::kernel {

// The top-level packages that the source imports, even within functions: `torch` for `from torch.nn
// import functional`.
std::set<std::string> python_imports(std::string_view source);

}  // namespace assay::kernel
