// rules/suite.yaml and rules/NAME.yaml.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"
#include "rules/golden_finder.h"
#include "rules/project_files.h"

namespace assay {

// Under baselines/, this is not a set.
inline constexpr const char* kDecisionsFolder = "decisions";

struct SuiteFile {
  Suite suite;
  std::optional<YamlField> defaults;  // refers to the Mistakes that it was parsed with
};

// Nothing if it cannot be read far enough to check the rules against it.
std::optional<SuiteFile> parse_suite(std::string_view bytes, const std::string& file,
                                     Mistakes& mistakes, const ProjectFiles& files = {});

struct RuleContext {
  const SuiteFile* suite = nullptr;
  ProjectFiles files;
  // `assay compare --rule` needs no command, and has no cases.
  bool needs_run = true;
  // `assay fuzz` puts these in the place of the range of `each`. They have no golden files.
  std::optional<std::vector<int>> seeds;
  std::shared_ptr<GoldenClaims> golden_claims = std::make_shared<GoldenClaims>();
};

// One benchmark, or one for each case. They are usable only if no mistake was added.
std::vector<Benchmark> parse_benchmarks(std::string_view bytes, const std::string& file,
                                        const std::string& name, const RuleContext& context,
                                        Mistakes& mistakes);

// The first of those.
Benchmark parse_rule(std::string_view bytes, const std::string& file, const std::string& name,
                     const RuleContext& context, Mistakes& mistakes);

}  // namespace assay
