#include "setup/test_folder.h"

#include <array>
#include <set>

#include "base/error.h"
#include "base/yaml_tree.h"
#include "os/files.h"

namespace assay {
namespace {

struct TestLanguage {
  std::vector<std::string> endings;
  const char* build;
};

std::string rule_for(const std::string& source, const std::string& ending, const char* build) {
  return fmt::format(
      "# Each file is one test, which both sides build and run.\n"
      "source: {}\neach: {{FILE: '**/*.{}'}}\nbuild: {}\nrun: ./test-program\ntimeout: 60\n"
      "# In a large folder, copy only what a test needs:\n"
      "# copy: [$FILE, '**/*.h']\n"
      "# For tests that check themselves, and print no numbers:\n"
      "# expect: {{min_numbers: 0}}\n"
      "# If each has its right output beside it, as NAME.out:\n"
      "# golden: $ASSAY_CASE.out\n",
      yaml_scalar(source), ending, build);
}

}  // namespace

std::vector<RuleFile> rules_for_tests(const fs::path& project, const std::string& tests) {
  const std::array<TestLanguage, 3> languages = {
      {{{"c"}, R"($CC $CFLAGS "$FILE" -o test-program -lm)"},
       {{"cpp", "cc", "cxx"}, R"($CXX $CXXFLAGS "$FILE" -o test-program)"},
       {{"f90", "F90", "f"}, R"($FC $FFLAGS "$FILE" -o test-program)"}}};
  if (!fs::is_directory(tests)) fail("'{}' is not a folder", tests);
  const fs::path folder = fs::canonical(tests);
  const fs::path relative = folder.lexically_relative(fs::canonical(project));
  const std::string source = relative.string().starts_with("..") ? folder : relative;
  std::set<std::string> endings;
  for (const std::string& file : list_tree(folder)) endings.insert(fs::path(file).extension());

  std::vector<RuleFile> rules;
  for (const TestLanguage& language : languages) {
    for (const std::string& ending : language.endings) {
      if (endings.contains("." + ending))
        rules.push_back({"rules/" + ending + ".yaml", rule_for(source, ending, language.build)});
    }
  }
  if (rules.empty()) fail("there is no source file of C, C++ or Fortran below '{}'", tests);
  return rules;
}

}  // namespace assay
