// Compiles one source file to a library that a worker can load.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "kernel/definition/source_file.h"
#include "kernel/judge/job.h"

namespace assay::kernel {

// What the user chose for one language. Both are read by bash: `ccache g++`, `-O2 -DN='a b'`.
struct CompilerChoice {
  std::optional<std::string> program;
  std::optional<std::string> flags;  // follow the default ones, and so override them
};

struct Compiler {
  Language language = Language::kCpp;
  std::string program;
  std::string chosen_flags;
  std::string version;
};

// The compilers for one language. The compiler and flags that the user chose are under test, so
// they build only the solutions: if they built the reference too, a miscompilation could cancel
// out.
struct CompilerPair {
  std::optional<std::string> unavailable;  // why the language cannot be used here
  Compiler for_reference;
  Compiler for_solutions;
};

// Throws an Error if the chosen compiler does not run, or if there is no C++ compiler. A missing
// GPU or nvcc only makes CUDA unavailable.
CompilerPair find_compiler_pair(Language language, const CompilerChoice& choice,
                                const Machine& machine);

struct Compiled {
  Library library;
  std::optional<Evaluation> error;  // a COMPILE_ERROR; then there is no library
};

Evaluation compile_error(std::string reason, std::string log = "");

// `flags` come from compile_flags(), and already include the chosen ones. `folder` is made, and
// must be for this source alone.
Compiled compile_source(const Compiler& compiler, const std::string& flags,
                        const SourceFile& source, const std::filesystem::path& folder,
                        double timeout);

}  // namespace assay::kernel
