// Finds the `drop_field` steps that remove results from a table or an array file: whole fields that
// no run changes.
#pragma once

#include "audit/hidden_results.h"

namespace assay {

// As find_hidden_results(). A `line` is 0, and a `text` the name of the field.
std::vector<HiddenResults> find_hidden_fields(const std::vector<OpenOutput>& runs,
                                              const Reading& reading, size_t real_runs);

}  // namespace assay
