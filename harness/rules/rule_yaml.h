// Parses rules/suite.yaml and rules/NAME.yaml from their bytes. It sees other files only through
// ProjectFiles.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"
#include "rules/golden_finder.h"
#include "rules/project_files.h"

namespace assay {

// baselines/decisions holds the decision log, so no set of baselines may have this name.
inline constexpr const char* kDecisionsFolder = "decisions";

struct SuiteFile {
  Suite suite;
  // Refers to the Mistakes that it was parsed with, which must outlive it.
  std::optional<YamlField> defaults;
};

// Nothing if the file has such mistakes that the rules cannot be checked against it.
std::optional<SuiteFile> parse_suite(std::string_view bytes, const std::string& file,
                                     Mistakes& mistakes, const ProjectFiles& files = {});

// What a rule is read against.
struct RuleContext {
  const SuiteFile* suite = nullptr;  // null where there is no project
  ProjectFiles files;
  // False for `assay compare --rule`, whose rule needs no command and has no cases.
  bool needs_run = true;
  // `assay fuzz` puts these in the place of the range of `each`. Such cases have no golden files.
  std::optional<std::vector<int>> seeds;
  std::shared_ptr<GoldenClaims> golden_claims = std::make_shared<GoldenClaims>();
};

// One benchmark, or one for each case. They are usable only if no mistake was added.
std::vector<Benchmark> parse_benchmarks(std::string_view bytes, const std::string& file,
                                        const std::string& name, const RuleContext& context,
                                        Mistakes& mistakes);

// The first benchmark of parse_benchmarks(), or an empty one if there is none.
Benchmark parse_rule(std::string_view bytes, const std::string& file, const std::string& name,
                     const RuleContext& context, Mistakes& mistakes);

}  // namespace assay
