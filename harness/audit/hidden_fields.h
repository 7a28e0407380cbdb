// Finds the `drop_field` steps that remove results from a table or an array file: whole fields that
// no run changes.
#pragma once

#include "audit/hidden_results.h"

namespace assay {

// Like find_hidden_results(), except that `line` is 0 and `text` is the name of the field.
std::vector<HiddenResults> find_hidden_fields(const std::vector<OpenOutput>& runs,
                                              const Reading& reading, size_t real_runs);

}  // namespace assay
