#include "judge/golden.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "model/golden.h"
#include "os/checksum.h"
#include "os/files.h"
#include "store/outputs.h"

namespace assay {

bool Golden::hash_matches(const Capture& capture) const {
  const auto file = std::ranges::find(capture.outputs.files, kStdout, &OutputFile::name);
  return capture.exit_status && file != capture.outputs.files.end() &&
         md5_of(*open_output(*file), fmt::format("exit {}\n", *capture.exit_status)) == md5;
}

Golden read_golden(const fs::path& path) {
  constexpr uint64_t kLargestLlvmFile = 1'000'000'000;
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    fail("the golden file {} is not a file that can be read", display_path(path));
  if (!is_llvm_golden(path))
    return {OutputFile{kStdout, path, FileSource(path).size().value_or(0)}};

  std::string text = StreamDecoder().decode(read_file(path, kLargestLlvmFile), true);
  if (const auto md5 = md5_in(text)) return {.md5 = *md5, .is_llvm = true};
  const auto exit = find_exit_line(text);
  if (!exit)
    fail(
        "{} does not end with 'exit N', as a .reference_output does; if it is a plain output, "
        "rename it",
        display_path(path));
  text.resize(exit->begin);
  OutputFile file = {kStdout, path, text.size()};
  file.content = std::make_shared<const std::string>(std::move(text));
  return {.output = file, .is_llvm = true};
}

}  // namespace assay
