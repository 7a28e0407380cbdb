// Reads the steps of a rule's `normalize`, and writes them as a person would.
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "base/yaml_field.h"
#include "model/step.h"
#include "rules/rule_keys.h"

namespace assay {

inline const Keys kStepKeys = {"drop", "keep",  "mask",   "sort",  "following",
                               "from", "until", "in",     "why",   "drop_field",
                               "join", "last",  "rename", "remove"};

// Reads the keys `from` and `until` of a mapping.
Scope read_scope(const YamlField& field);
std::vector<Step> read_steps(const YamlField& field);

// The step, or the scope, with the keys that it has in a rule.
Json rule_step_json(const Step& step);
void put_scope_keys(Json& json, const Scope& scope);

// The steps as the items of a block list, each line starting with `indent`.
std::string steps_yaml(const std::vector<Step>& steps, const std::string& indent);

}  // namespace assay
