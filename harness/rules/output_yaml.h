// A rule's `outputs`.
#pragma once

#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "rules/rule_keys.h"

namespace assay {

inline const Keys kOutputKeys = {"file", "format", "as", "through", "dtype"};

std::vector<OutputRule> read_outputs(const YamlField& field);

// Complains of a Fortran output that is compared with a tolerance but has no `dtype`.
void require_record_types(const Mode& mode, Mistakes& mistakes);

}  // namespace assay
