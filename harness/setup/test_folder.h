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

// Makes a rule for each ending of a source file below `tests`, such as rules/c.yaml. Throws an
// Error if there is no source file.
std::vector<RuleFile> rules_for_tests(const std::filesystem::path& project,
                                      const std::string& tests);

}  // namespace assay
