// The compiler wrapper: the program that $CC and its like name while `assay bisect` builds. It
// records each compilation and link, and reuses or swaps objects as bisect/compiler/records.h
// describes. Start with run_wrapper().
//
// It is started through a link whose folder has the name of the variable, such as CC/gcc.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "base/error.h"
#include "base/text.h"
#include "bisect/wrapper/split_call.h"
#include "os/files.h"

namespace assay::bisect {
namespace {

constexpr const char* kInsideVariable = "ASSAY_BISECT_INSIDE";

Words with_response_files(const Words& arguments) {
  Words all;
  for (const std::string& word : arguments) {
    const bool is_file = word.starts_with('@') && fs::is_regular_file(word.substr(1));
    all = std::move(all) +
          (is_file ? unquoted_words(read_file(word.substr(1), kLargestObject)) : Words{word});
  }
  return all;
}

// CMake, Autoconf and Meson try the compiler out on programs that are no part of the benchmark.
bool is_configuring(const Words& arguments, const std::string& work) {
  const std::string text =
      replace_all(fs::current_path().string() + "/ " + join(arguments, " "), work, "");
  const auto signs = {"/CMakeScratch/", "/CMakeTmp", "/CompilerId", " conftest.",
                      "/meson-private/"};
  return std::ranges::any_of(signs, [&](const char* sign) { return contains(text, sign); });
}

int run_wrapper(const fs::path& link, const Words& given) {
  const char* folder = std::getenv(kConfigVariable);
  if (!folder) fail("the build has removed {} from the environment", kConfigVariable);
  const WrapperConfig config = WrapperConfig::read(folder / link.parent_path().filename());

  // The real compiler may be a script that calls $CC in turn, so the variables get their old values
  // back. If the wrapper is still reached again, it only hands the call on.
  const bool is_inside = std::getenv(kInsideVariable) != nullptr;
  for (const std::string& variable :
       config.variables + Words{kInsideVariable + std::string("=1")}) {
    const size_t equals = variable.find('=');
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
    ::setenv(variable.substr(0, equals).c_str(), variable.c_str() + equals + 1, 1);
  }
  if (is_inside || is_configuring(given, config.work)) return call_program(config.compiler + given);

  const Words arguments = with_response_files(given);
  const CompilerCall call = read_call(arguments, [](const std::string& word) {
    std::error_code no_such_name;
    return fs::is_regular_file(word, no_such_name);
  });
  if (call.kind == CompilerCall::Kind::kOther) return call_program(config.compiler + given);
  if (call.kind == CompilerCall::Kind::kPrecompile)
    return call_program(config.compiler + given + config.extra);
  if (!config.store.empty()) return SplitCall(folder, config, arguments, call).run();
  if (!call.sources.empty()) write_file(fs::path(folder) / kUsedMark, "");
  return call_program(config.compiler + given + config.extra);
}

}  // namespace
}  // namespace assay::bisect

int main(int argc, char** argv) {
  try {
    return assay::bisect::run_wrapper(argv[0], {argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "assay bisect's compiler wrapper: %s\n", error.what());
    return 127;
  }
}
