// The conventions of the golden files of LLVM's test-suite.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

// Whether the file's name holds ".reference_output". Such a file has both streams and then the line
// "exit N", or else only the MD5 of all that.
bool is_llvm_golden(const std::string& path);

struct LlvmGolden {
  std::string output;  // decoded, and without its last line
  int status = 0;
  std::string md5;  // in lower case; if the file holds this, the other two fields are not set
};

// Accepts the encodings and line ends that editors save. Nothing if the file breaks the
// conventions.
std::optional<LlvmGolden> parse_llvm_golden(std::string_view bytes);

}  // namespace assay
