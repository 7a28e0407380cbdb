#include "setup/init.h"

#include <algorithm>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "setup/test_folder.h"

namespace assay {
namespace {

struct Compilers {
  const char* name;
  const char* c;
  const char* cxx;
  const char* fortran;
};

constexpr Compilers kGnuCompilers = {"gcc", "gcc", "g++", "gfortran"};
constexpr Compilers kLlvmCompilers = {"clang", "clang", "clang++", "flang"};
// These are usually one of the others by another name, so they never become the candidate.
constexpr Compilers kSystemCompilers = {"system", "cc", "c++", "f95"};
// The first that is installed becomes the reference.
constexpr Compilers kCompilers[] = {kGnuCompilers, kLlvmCompilers, kSystemCompilers};

constexpr const char* kExampleRule =
    R"(# One benchmark. Its source, benchmarks/example, is copied for each variant.
build: $CC $CFLAGS example.c -o example
run: ./example

# What is compared: stdout, stderr, or files and globs.
outputs: [stdout]

# Hide only what is not the result. 'assay suggest example' proposes such steps.
normalize:
  - mask: '^time: (\S+) ms'
    why: processor time

# To time it too, by its own clock:
# purpose: both
# timer: {match: '^time: (\S+) ms', unit: ms}
)";

constexpr const char* kExampleSource = R"(#include <stdio.h>
#include <time.h>

int main(void) {
  const clock_t start = clock();
  double sum = 0;
  for (int i = 1; i <= 10000000; ++i) {
    sum += 1.0 / i;
    if (i % 2500000 == 0) printf("H(%d) = %.15f\n", i, sum);
  }
  printf("time: %.3f ms\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
  return 0;
}
)";

constexpr const char* kExampleWithoutCompiler =
    R"(# One benchmark. With a compiler, add a line such as: build: $CC $CFLAGS main.c -o main
run: echo "pi is about 3.14159"
)";

bool is_installed(const char* program) {
  return find_program(program, caller_environment()).has_value();
}

std::string variant_yaml(const std::string& name, const Compilers& compilers,
                         const std::string& flags) {
  std::string yaml =
      fmt::format("  {}:\n    env:\n      CC: {}\n      CFLAGS: {}\n", name, compilers.c, flags);
  if (is_installed(compilers.cxx))
    yaml += fmt::format("      CXX: {}\n      CXXFLAGS: {}\n", compilers.cxx, flags);
  // Both sides get a Fortran compiler if either has one, so that a Fortran rule can run at all.
  const char* fortran = is_installed(compilers.fortran) ? compilers.fortran : kGnuCompilers.fortran;
  if (is_installed(fortran))
    yaml += fmt::format("      FC: {}\n      FFLAGS: {}\n", fortran, flags);
  return yaml + "    version: $CC --version\n";
}

std::string suite_yaml(const std::vector<Compilers>& found) {
  std::string reference = "native";
  std::string candidate = "modified";
  std::string variants = "  native: {env: {CC: cc}}\n  modified: {env: {CC: /path/to/your/cc}}\n";
  if (!found.empty()) {
    const bool has_two =
        found.size() > 1 && std::string_view(found[1].name) != kSystemCompilers.name;
    reference = found[0].name;
    candidate = has_two ? found[1].name : reference + "-O3";
    variants = variant_yaml(reference, found[0], "-O2") +
               variant_yaml(candidate, found[has_two ? 1 : 0], has_two ? "-O2" : "-O3");
  }
  return fmt::format(
      "# Each candidate is compared with the reference, and the reference with the saved "
      "baselines.\n"
      "reference: {}\ncandidates: [{}]\n\n"
      "# A variant is a toolchain: the variables that the rules' commands use.\nvariants:\n{}\n"
      "# For every rule, unless it says otherwise.\ndefaults:\n  timeout: 120\n",
      reference, candidate, variants);
}

}  // namespace

InitOutcome init_project(const fs::path& folder, const std::optional<std::string>& tests) {
  const std::vector<RuleFile> test_rules =
      tests ? rules_for_tests(folder, *tests) : std::vector<RuleFile>();
  std::vector<Compilers> found;
  std::ranges::copy_if(kCompilers, std::back_inserter(found),
                       [](const Compilers& each) { return is_installed(each.c); });
  const std::vector<std::string> rules = list_tree(folder / "rules");
  const auto is_suite = [](const std::string& file) {
    return file == "suite.yaml" || file == "suite.yml";
  };
  const bool has_suite = std::ranges::any_of(rules, is_suite);

  InitOutcome outcome;
  const auto add = [&](const std::string& file, const std::string& text) {
    if (fs::exists(fs::symlink_status(folder / file))) return outcome.kept.push_back(file);
    replace_file(folder / file, text);
    outcome.written.push_back(file);
  };
  add(fs::exists(folder / "rules/suite.yml") ? "rules/suite.yml" : "rules/suite.yaml",
      suite_yaml(found));
  for (const RuleFile& rule : test_rules) add(rule.name, rule.text);
  if (tests || !std::ranges::all_of(rules, is_suite)) return outcome;
  // A suite of the user's own may not set $CC.
  const bool can_compile = !found.empty() && !has_suite;
  add("rules/example.yaml", can_compile ? kExampleRule : kExampleWithoutCompiler);
  if (can_compile) add("benchmarks/example/example.c", kExampleSource);
  return outcome;
}

}  // namespace assay
