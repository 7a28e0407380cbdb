// Steps as a person would write them in a rule.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "suggest/suggest.h"

namespace assay {

// Each key that the step sets, with its value as YAML, which is also valid between braces.
std::vector<std::pair<std::string, std::string>> step_entries(const Step& step);

// The items of a block list, each line starting with `indent`.
std::string steps_yaml(const std::vector<Step>& steps, const std::string& indent);

// A valid rule file, `normalize: []` at the least. The timer that is offered, and whatever moved
// without being noise, are comments.
std::string suggestion_yaml(const Suggestion& suggestion);

// Likewise; the steps of several modes stand under `modes`.
std::string suggestion_yaml(const std::vector<ModeSuggestion>& modes);

}  // namespace assay
