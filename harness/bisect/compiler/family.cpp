#include "bisect/compiler/family.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/text.h"
#include "os/process.h"

namespace assay::bisect {

bool is_compiler_variable(std::string_view name) {
  return std::ranges::count(kCompilerVariables, name) > 0;
}

Words compiler_words(const std::string& value) {
  std::error_code no_such_name;
  return value.starts_with('/') && fs::exists(value, no_such_name) ? Words{value}
                                                                   : unquoted_words(value);
}

CompilerFamily ask_family(const Words& compiler, const Environment& env) {
  const std::string version =
      capture_process(Words{"env"} + compiler + Words{"--version"}, env).output;
  if (contains(version, "Cuda compiler")) return CompilerFamily::kNvcc;
  if (contains(version, "Free Software Foundation")) return CompilerFamily::kGcc;
  const bool is_llvm =
      contains(version, "clang") || contains(version, "flang") || contains(version, "oneAPI");
  return is_llvm ? CompilerFamily::kLlvm : CompilerFamily::kUnknown;
}

std::set<std::string> errors_in(std::string_view log) {
  std::set<std::string> errors;
  for (const std::string_view line : split_lines(log)) {
    // These follow the errors of any link.
    if (contains(line, "ld returned") || contains(line, "linker command failed")) continue;
    for (const char* sign : {"internal compiler error", "error: ", "Error: ", "undefined reference",
                             "multiple definition", "cannot find "}) {
      const size_t at = line.find(sign);
      if (at == std::string_view::npos) continue;
      // A path is cut off, since it may lead into the build's own folder.
      const std::string_view error = trim(line.substr(at, line.find('/', at) - at));
      if (error != trim(sign)) errors.emplace(error);
      break;
    }
  }
  return errors;
}

}  // namespace assay::bisect
