// What `suggest` prints, as YAML and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "suggest/suggest.h"

namespace assay {

// A valid rule file, `normalize: []` at the least. The timer that is offered, and whatever moved
// without being noise, are comments.
std::string suggestion_yaml(const Suggestion& suggestion);

// The same for a whole rule. Steps for only some modes or cases stand under `modes` and `cases`.
std::string suggestion_yaml(const RuleSuggestion& suggestion);

// `written` is the file that was changed.
Json to_json(const std::vector<ModeSuggestion>& modes, const std::optional<std::string>& written);

}  // namespace assay
