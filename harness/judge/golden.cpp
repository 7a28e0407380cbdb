#include "judge/golden.h"

#include <algorithm>

#include "base/text.h"
#include "os/checksum.h"
#include "os/files.h"
#include "store/outputs.h"

namespace assay {

bool Golden::hash_matches(const Capture& capture) const {
  const auto file = std::ranges::find(capture.outputs.files, kStdout, &OutputFile::name);
  return capture.exit_status && file != capture.outputs.files.end() &&
         md5_of(*open_output(*file), fmt::format("exit {}\n", *capture.exit_status)) == md5;
}

LlvmGolden read_llvm_golden(const fs::path& path) {
  constexpr uint64_t kLargest = 1'000'000'000;
  auto golden = parse_llvm_golden(read_file(path, kLargest));
  if (!golden)
    fail(
        "{} does not end with 'exit N', as a .reference_output does; if it is a plain output, "
        "give it another name",
        display_path(path));
  return std::move(*golden);
}

Golden read_golden(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    fail("the golden file {} is not a file that can be read", display_path(path));
  if (!is_llvm_golden(path))
    return {OutputFile{kStdout, path, FileSource(path).size().value_or(0)}};

  LlvmGolden llvm = read_llvm_golden(path);
  if (!llvm.md5.empty()) return {.md5 = llvm.md5, .is_llvm = true};
  OutputFile file = {kStdout, path, llvm.output.size()};
  file.content = std::make_shared<const std::string>(std::move(llvm.output));
  return {.output = file, .is_llvm = true};
}

}  // namespace assay
