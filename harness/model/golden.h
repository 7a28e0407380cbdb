// The conventions of the golden files of LLVM's test-suite.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay {

// By its name. Such a file holds both streams, and then the line "exit N"; or only the MD5 of that.
bool is_llvm_golden(const std::string& path);

struct ExitLine {
  size_t begin = 0;  // the output before it need not end with a newline
  int status = 0;
};
std::optional<ExitLine> find_exit_line(std::string_view text);

// In lower case, if that is all that `text` holds.
std::optional<std::string> md5_in(std::string_view text);

}  // namespace assay
