// A rule's steps: read, and written as a person would write them.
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

Scope read_scope(const YamlField& field);
std::vector<Step> read_steps(const YamlField& field);

// With the keys that they have in a rule.
Json rule_step_json(const Step& step);
void put_scope_keys(Json& json, const Scope& scope);

// The items of a block list, each line starting with `indent`.
std::string steps_yaml(const std::vector<Step>& steps, const std::string& indent);

}  // namespace assay
