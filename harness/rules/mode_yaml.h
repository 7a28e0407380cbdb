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
  std::vector<std::string> names;  // paths and globs; the first that finds a file counts
  Location where;
};

// A mode while its levels are being applied, before a case's values are put in.
struct ModeDraft {
  Mode mode;
  std::vector<GoldenKey> golden;
  bool takes_back_run = false;             // the last `run` had no value
  std::map<std::string, Location> set_at;  // for each key, where it was last set
};

// Applies the keys of one level over the draft. `suite` is null where there is none to check the
// names of variants against.
void apply_level(const YamlField& level, const Suite* suite, ModeDraft& draft);

// Nothing if the key has no value, which takes back an inherited command.
std::optional<Command> read_optional_command(const YamlField& field);

}  // namespace assay
