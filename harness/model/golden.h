// The conventions of the golden files of LLVM's test-suite.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

// By its name. Such a file holds both streams, and then the line "exit N"; or only the MD5 of that.
bool is_llvm_golden(const std::string& path);

struct LlvmGolden {
  std::string output;  // decoded, and without its last line
  int status = 0;
  std::string md5;  // in lower case, if the file holds that in place of the two
};

// From the bytes as people save them. Nothing if they break the conventions.
std::optional<LlvmGolden> parse_llvm_golden(std::string_view bytes);

}  // namespace assay
