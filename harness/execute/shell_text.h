// A rule's variables as lines for bash. They are written as the rule has them, so that a value from
// the caller, which may be a secret, is taken from whoever runs the script.
#pragma once

#include <string>
#include <vector>

#include "execute/command_env.h"

namespace assay {

// Commands that give a shell the environment of a rule's command, but for $ASSAY_PROJECT,
// $ASSAY_INPUTS and $TMPDIR, which it must have before. Compiler caches are off.
std::vector<std::string> export_commands(const Variant& variant,
                                         const std::vector<EnvironmentLevel>& levels);

// For the right of an assignment, where bash then expands it as assay expands the value.
std::string shell_expansion(std::string_view value);

}  // namespace assay
