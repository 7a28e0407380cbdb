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

// Nothing if none was chosen and the usual ones are missing. Throws an Error if the one that was
// chosen does not run.
std::optional<Compiler> find_compiler(Language language, const CompilerChoice& choice);

struct Compiled {
  Library library;
  std::optional<Evaluation> error;  // a COMPILE_ERROR
};

Evaluation compile_error(std::string reason, std::string log = "");

// `flags` are all that it gets. `folder` is made, and is this source's own.
Compiled compile_source(const Compiler& compiler, const std::string& flags,
                        const SourceFile& source, const std::filesystem::path& folder,
                        double timeout);

}  // namespace assay::kernel
