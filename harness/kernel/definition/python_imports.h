// What Python source imports, found without an interpreter.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace assay::kernel {

// The top-level packages of all its import statements, also of those within functions.
std::set<std::string> python_imports(std::string_view source);

}  // namespace assay::kernel
