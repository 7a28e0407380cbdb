// A rule's `expect` and `known_failure`.
#pragma once

#include <vector>

#include "base/yaml_field.h"
#include "model/rule.h"
#include "model/suite.h"

namespace assay {

// Sets the keys that `field` has, and leaves the others as the outer levels set them.
void merge_expectations(const YamlField& field, ExpectSpec& expect);

// Adds the pins of one level. Inherited pins that have a signature stay. Those without one are
// replaced if this level has a pin without one too. An empty list removes all inherited pins.
void merge_pins(const YamlField& field, const Suite* suite, std::vector<Pin>& pins);

}  // namespace assay
