#include "setup/test_folder.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "base/yaml_tree.h"
#include "os/files.h"

namespace assay {
namespace {

struct TestLanguage {
  const char* name;
  std::vector<std::string> endings;
  const char* build;
};

std::string rule_for(const TestLanguage& language, const std::string& source,
                     const std::vector<std::string>& globs, bool needs_neighbours) {
  return fmt::format(
      "# Each file is one test, which both sides build and run.\n"
      "source: {}\neach: {{FILE: [{}]}}\n{}build: {}\nrun: ./test-program\ntimeout: 60\n"
      "# For tests that check themselves, and print no numbers:\n"
      "# expect: {{min_numbers: 0}}\n"
      "# If each has its right output beside it, as NAME.out:\n"
      "# golden: $ASSAY_CASE.out\n",
      yaml_scalar(source), join(globs, ", "), needs_neighbours ? "" : "copy: [$FILE]\n",
      language.build);
}

}  // namespace

std::vector<RuleFile> rules_for_tests(const fs::path& project, const std::string& tests) {
  const std::array<TestLanguage, 3> languages = {
      {{"c", {".c"}, R"($CC $CFLAGS "$FILE" -o test-program -lm)"},
       {"cpp", {".cpp", ".cc", ".cxx"}, R"($CXX $CXXFLAGS "$FILE" -o test-program)"},
       {"fortran", {".f90", ".F90", ".f"}, R"($FC $FFLAGS "$FILE" -o test-program)"}}};
  if (!fs::is_directory(tests)) fail("'{}' is not a folder", tests);
  const fs::path folder = fs::canonical(tests);
  const fs::path relative = folder.lexically_relative(fs::canonical(project));
  const std::string source = relative.string().starts_with("..") ? folder : relative;
  std::set<std::string> endings;
  for (const std::string& file : list_tree(folder)) endings.insert(fs::path(file).extension());

  // A copy of the whole folder for each test is slow, and is needed only for headers and inputs.
  std::set<std::string> others = endings;
  for (const TestLanguage& language : languages) {
    for (const std::string& ending : language.endings) others.erase(ending);
  }
  others.erase(".out");

  std::vector<RuleFile> rules;
  for (const TestLanguage& language : languages) {
    std::vector<std::string> globs;
    for (const std::string& ending : language.endings) {
      if (endings.contains(ending)) globs.push_back("'**/*" + ending + "'");
    }
    if (!globs.empty())
      rules.push_back({fmt::format("rules/{}.yaml", language.name),
                       rule_for(language, source, globs, !others.empty())});
  }
  if (rules.empty()) fail("there is no source file of C, C++ or Fortran below '{}'", tests);
  return rules;
}

}  // namespace assay
