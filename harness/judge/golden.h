// A golden file that the user keeps, read as the baseline of standard output.
#pragma once

#include <optional>
#include <string>

#include "model/capture.h"
#include "model/golden.h"
#include "os/file.h"

namespace assay {

struct Golden {
  std::optional<OutputFile> output;  // unless it holds only an MD5
  std::string md5;
  bool is_llvm = false;

  // For one that holds only an MD5.
  bool hash_matches(const Capture& capture) const;
};

// Throws an Error that names the file if it cannot be read, or breaks LLVM's conventions.
Golden read_golden(const fs::path& path);
// The same for one that is known to be LLVM's. It may be a pipe.
LlvmGolden read_llvm_golden(const fs::path& path);

}  // namespace assay
