// Lays out a Python program for its worker, which is to Python what compiling is to C++.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kernel/eval/compiler.h"

namespace assay::kernel {

// The packages that the worker imports before the program: torch and perhaps triton, or numpy.
std::vector<std::string> libraries_of(const PythonProgram& program);

// Writes the sources and program.json, which assay_program.py reads. `folder` is made, and must be
// for this source alone. `timeout` is that of --timeout.
Compiled lay_out_program(const SourceFile& source, const Definition& definition, bool on_gpu,
                         const std::filesystem::path& folder, double timeout);

}  // namespace assay::kernel
