// rules/suite.yaml and rules/NAME.yaml.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"

namespace assay {

// Under baselines/, this is not a set.
inline constexpr const char* kDecisionsFolder = "decisions";

struct SuiteFile {
  Suite suite;
  std::optional<YamlField> defaults;  // refers to the Mistakes that it was parsed with
};

// Nothing if it cannot be read far enough to check the rules against it.
std::optional<SuiteFile> parse_suite(std::string_view bytes, const std::string& file,
                                     Mistakes& mistakes);

enum class PathKind { kMissing, kFile, kFolder };

struct RuleContext {
  const SuiteFile* suite = nullptr;

  // What lies at a path that is absolute or relative to the project. Unset, paths are not checked.
  std::function<PathKind(const std::string&)> look_at;

  // `assay compare --rule` needs no command.
  bool needs_run = true;
};

// The result is usable only if no mistake was added.
Benchmark parse_rule(std::string_view bytes, const std::string& file, const std::string& name,
                     const RuleContext& context, Mistakes& mistakes);

}  // namespace assay
