// The environment of a rule's commands: the caller's, then the variant's, the rule's and the
// mode's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/rule.h"
#include "model/suite.h"
#include "rules/project.h"

namespace assay {

Environment variant_environment(const Project& project, const Variant& variant,
                                const std::filesystem::path& inputs = {});

Environment command_environment(const Project& project, const Variant& variant,
                                const std::vector<EnvironmentLevel>& levels,
                                const std::filesystem::path& inputs);

// What is wrong if the variant's `env` uses a variable that the caller has not set.
std::optional<std::string> unset_in_variant(const Project& project, const Variant& variant);

// Notes a variable that no level sets, and one that replaces what tells the variants apart.
void check_environment(const Mode& mode, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes);

// The levels as they are written, for a baseline's manifest. The caller's values may be secret, so
// they appear only as a checksum.
std::string describe_environment(const Variant& variant, const Mode& mode);

}  // namespace assay
