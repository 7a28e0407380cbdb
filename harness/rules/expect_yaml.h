// A rule's `expect` and `known_failure`.
#pragma once

#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"

namespace assay {

// Merges by inner key.
void merge_expectations(const YamlField& field, Expectations& expect);

// Pins with a signature add up. The others replace those of outer levels, and none removes all.
void merge_pins(const YamlField& field, const Suite* suite, std::vector<Pin>& pins);

}  // namespace assay
