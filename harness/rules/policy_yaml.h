// The value of `current` or `baseline` in a rule. Its mistakes are noted through the YamlField.
#pragma once

#include "base/yaml_field.h"
#include "model/policy.h"
#include "rules/rule_keys.h"

namespace assay {

inline const Keys kPolicyKeys = {"policy",     "why",           "abs",      "rel",
                                 "last_digit", "max_differing", "integers", "lines",
                                 "candidates", "fields",        "factor"};
inline const Keys kLineBoundsKeys = {"match", "abs", "rel", "why"};
inline const Keys kFieldBoundsKeys = {"name",       "match",    "in",       "abs", "rel",  "scaled",
                                      "last_digit", "integers", "any_sign", "why", "from", "until"};

Policy read_policy(const YamlField& field);

// Reads only the bounds of a policy, from a mapping whose keys the caller has checked. The policy's
// kind is left as it is.
void read_tolerance(const YamlField& field, Policy& policy);

}  // namespace assay
