// Lays out a Python program for its worker, which is to Python what compiling is to C++.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kernel/eval/compiler.h"

namespace assay::kernel {

// What its worker imports before the program: torch and triton, or numpy.
std::vector<std::string> libraries_of(const PythonProgram& program);

// `folder` is made, and is this source's own. `timeout` is that of --timeout.
Compiled lay_out_program(const SourceFile& source, const Definition& definition, bool on_gpu,
                         const std::filesystem::path& folder, double timeout);

}  // namespace assay::kernel
