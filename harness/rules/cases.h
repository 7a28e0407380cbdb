// `each`: the combinations of some variables, or the rows of a list, each with its name.
#pragma once

#include <string>
#include <vector>

#include "base/environment.h"
#include "base/yaml_field.h"
#include "rules/project_files.h"

namespace assay {

inline constexpr size_t kMostCases = 100'000;

inline constexpr const char* kCaseVariable = "ASSAY_CASE";

inline constexpr const char* kNeedsSeeds =
    "to be fuzzed, a rule needs 'each' with one variable and a range, as in: each: {SEED: 1..10}";

struct Case {
  std::string name;
  EnvironmentLevel variables;        // spelt so that expanding them gives the values as they are
  std::vector<std::string> unnamed;  // of those, the ones that the rule names nowhere
};

// Globs start in `folder`; where that is empty there is nothing to match. The names differ, and are
// safe as relative paths. None after a mistake.
std::vector<Case> read_cases(const YamlField& each, const std::string& folder,
                             const ProjectFiles& files);

// One for each seed. None after a mistake: `each` must have one variable, with a range.
std::vector<Case> seed_cases(const YamlField& each, const std::vector<int>& seeds);

// A value that expands to `text`.
std::string literal_value(std::string_view text);

}  // namespace assay
