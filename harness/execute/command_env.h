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

// The levels that a build sees below the variant's, and those that a run of it sees.
std::vector<EnvironmentLevel> levels_of(const BuildSpec& build);
std::vector<EnvironmentLevel> levels_of(const BuildSpec& build, const RunSpec& run);

Environment command_environment(const Project& project, const Variant& variant,
                                const std::vector<EnvironmentLevel>& levels,
                                const std::filesystem::path& inputs);

// What is wrong if the variant's `env` uses a variable that the caller has not set.
std::optional<std::string> unset_in_variant(const Project& project, const Variant& variant);

// Notes a variable that no level sets, and one that replaces what tells the variants apart.
void check_environment(const Mode& mode, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes);

// Notes a variable that is used beside the line that sets it, where it does not have that value.
void check_environment(const Variant& variant, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes);

// The levels as they are written, for a baseline's manifest. The caller's values may be secret, so
// they appear only as a checksum.
std::string describe_environment(const Variant& variant, const Mode& mode);

}  // namespace assay
