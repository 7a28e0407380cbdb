// A rule's `outputs`.
#pragma once

#include <vector>

#include "base/yaml_field.h"
#include "model/output.h"
#include "rules/rule_keys.h"

namespace assay {

inline const Keys kOutputKeys = {"file", "format", "as", "through", "dtype"};

std::vector<OutputRule> read_outputs(const YamlField& field);

}  // namespace assay
