// What the flags of `assay compare`, over its rule if it has one, say about reading and judging.
#pragma once

#include <string>

#include "compare/options.h"
#include "judge/compare_files.h"
#include "model/rule.h"

namespace assay {

Mode mode_from_rule(const CompareRequest& request);

Policy policy_from_flags(Policy policy, const CompareRequest& request);

// Which of the rule's outputs two files are.
std::string output_from_flags(const CheckSpec& spec, const CompareRequest& request);

// In a folder, a step passes over the files whose format it does not fit.
Reading reading_from_flags(const CheckSpec& spec, const std::string& output,
                           const CompareRequest& request, bool is_one_of_many);

}  // namespace assay
