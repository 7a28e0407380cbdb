// The rules for a folder in which each source file is a test by itself.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

struct RuleFile {
  std::string name;  // relative to the project
  std::string text;
};

// One for each ending of a source file that is there. Throws an Error if there is none.
std::vector<RuleFile> rules_for_tests(const std::filesystem::path& project,
                                      const std::string& tests);

}  // namespace assay
