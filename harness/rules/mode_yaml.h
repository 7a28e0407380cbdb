// The keys that `defaults`, a rule, a case and a mode may each set.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"

namespace assay {

// What `golden` says of one output, as written.
struct GoldenKey {
  std::string output;
  std::vector<std::string> names;  // the first that exists counts
  Location where;
};

// A mode, as the levels so far have left it.
struct ModeDraft {
  Mode mode;
  std::vector<GoldenKey> golden;
  bool takes_back_run = false;             // by a `run` with no value
  std::map<std::string, Location> set_at;  // by key
};

// `suite` is null where there is none to check the names of variants against.
void apply_level(const YamlField& level, const Suite* suite, ModeDraft& draft);

// With no value, it takes back an inherited one.
std::optional<Command> read_optional_command(const YamlField& field);

}  // namespace assay
