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

inline constexpr const char* kProjectVariable = "ASSAY_PROJECT";

// What $ASSAY_PROJECT, $ASSAY_INPUTS and $TMPDIR are.
struct CommandFolders {
  std::filesystem::path project;
  std::filesystem::path inputs;
  std::filesystem::path temporary;  // empty for a command that is no part of a benchmark
};

Environment variant_environment(const Variant& variant, const CommandFolders& folders);

// The levels that a build sees below the variant's, and those that a run of it sees.
std::vector<EnvironmentLevel> levels_of(const BuildSpec& build);
std::vector<EnvironmentLevel> levels_of(const BuildSpec& build, const RunSpec& run);

// The whole environment of one command. `parent` is the folder that holds the build's copy.
Environment command_environment(const Variant& variant, const std::vector<EnvironmentLevel>& levels,
                                const CommandFolders& folders, const std::filesystem::path& parent);

// What assay itself sets after the variant's and the other levels: the locale, and the switches of
// compiler caches. A variable without a value is removed.
using Overrides = std::map<std::string, std::optional<std::string>>;
Overrides overrides_for(const Variant& variant, const std::vector<EnvironmentLevel>& levels,
                        const std::filesystem::path& parent);

// Those of the caller's variables that the variant's `env`, or the rule, takes a value from.
Environment taken_from_caller(const Variant& variant, const Benchmark& benchmark);

// What is wrong if the variant's `env` uses a variable that the caller has not set.
std::optional<std::string> unset_in_variant(const Project& project, const Variant& variant);

// Notes a variable that no level sets, and one that replaces what tells the variants or the cases
// apart.
void check_environment(const Mode& mode, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes);

// Notes a variable that is used beside the line that sets it, where it does not have that value.
void check_environment(const Variant& variant, const std::vector<Environment>& of_variants,
                       Mistakes& mistakes);

// The levels as they are written, for a baseline's manifest. The caller's values may be secret, so
// they appear only as a checksum.
std::string describe_environment(const Variant& variant, const Mode& mode);

}  // namespace assay
