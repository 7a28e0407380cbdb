// Expands `each` into cases. `each` is either a map of variables, whose values are combined in
// every way, or a list of rows. For example, {N: [1, 2], OPT: [a]} gives the cases "1-a" and "2-a".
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
  EnvironmentLevel variables;        // each value is a literal_value()
  std::vector<std::string> unnamed;  // the variables that the rule mentions nowhere
};

// Globs start in `folder`, and match nothing if that is empty. The cases' names differ, and are
// safe as relative paths. There are no cases after a mistake.
std::vector<Case> read_cases(const YamlField& each, const std::string& folder,
                             const ProjectFiles& files);

// One case for each seed. `each` must have one variable, with a range; otherwise that is a mistake,
// and there are no cases.
std::vector<Case> seed_cases(const YamlField& each, const std::vector<int>& seeds);

}  // namespace assay
