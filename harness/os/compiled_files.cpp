#include "os/compiled_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace assay {

bool is_compiled_file(const fs::path& path) {
  using namespace std::string_view_literals;
  // Some of these are text, as libtool's .lo and flang's .mod are, or differ with the compiler.
  constexpr std::array kEndings = {".o",    ".obj", ".lo",     ".la",  ".mod",
                                   ".smod", ".gch", ".pch",    ".pcm", ".gcm",
                                   ".ptx",  ".spv", ".fatbin", ".exe", ".pyc"};
  // ELF, two kinds of archive, LLVM bitcode, Clang's and GCC's precompiled headers, WebAssembly.
  constexpr std::array kStarts = {"\177ELF"sv, "!<arch>\n"sv, "!<thin>\n"sv, "BC\xc0\xde"sv,
                                  "CPCH"sv,    "gpch"sv,      "\0asm"sv};
  if (std::ranges::count(kEndings, path.extension().native()) > 0) return true;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::array<char, 8> bytes = {};
  if (!file || ::read(file.get(), bytes.data(), bytes.size()) <= 0) return false;
  const std::string_view start(bytes.data(), bytes.size());
  return std::ranges::any_of(kStarts, [&](std::string_view one) { return start.starts_with(one); });
}

}  // namespace assay
