// What $CC and its like name while `assay bisect` builds. It is started through a link, whose
// folder has the name of the variable.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "base/error.h"
#include "base/text.h"
#include "bisect/stand_in/steps.h"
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

int stand_in(const fs::path& link, const Words& given) {
  const char* folder = std::getenv(kOrdersVariable);
  if (!folder) fail("the build has removed {} from the environment", kOrdersVariable);
  const Orders orders = Orders::read(folder / link.parent_path().filename());

  // The compiler may be a wrapper that calls $CC, or a copy of it in another variable.
  const bool is_inside = std::getenv(kInsideVariable) != nullptr;
  for (const std::string& variable :
       orders.variables + Words{kInsideVariable + std::string("=1")}) {
    const size_t equals = variable.find('=');
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
    ::setenv(variable.substr(0, equals).c_str(), variable.c_str() + equals + 1, 1);
  }
  if (is_inside || is_configuring(given, orders.work)) return call_program(orders.compiler + given);

  const Words arguments = with_response_files(given);
  const CompilerCall call = read_call(arguments, [](const std::string& word) {
    std::error_code no_such_name;
    return fs::is_regular_file(word, no_such_name);
  });
  if (call.kind == CompilerCall::Kind::kOther) return call_program(orders.compiler + given);
  if (call.kind == CompilerCall::Kind::kPrecompile)
    return call_program(orders.compiler + given + orders.extra);
  if (!orders.store.empty()) return Steps(folder, orders, arguments, call).run();
  if (!call.sources.empty()) write_file(fs::path(folder) / kUsedMark, "");
  return call_program(orders.compiler + given + orders.extra);
}

}  // namespace
}  // namespace assay::bisect

int main(int argc, char** argv) {
  try {
    return assay::bisect::stand_in(argv[0], {argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "assay bisect, standing in for the compiler: %s\n", error.what());
    return 127;
  }
}
