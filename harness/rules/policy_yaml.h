// The value of `current` or `baseline` in a rule. Its mistakes are noted through the Field.
#pragma once

#include "base/yaml_field.h"
#include "model/policy.h"

namespace assay {

Policy read_policy(const Field& field);

}  // namespace assay
