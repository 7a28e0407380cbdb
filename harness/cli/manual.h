// The man page and shell completion, made from the subcommands' own declarations.
#pragma once

#include <string>

#include "cli/arguments.h"

namespace assay {

std::string man_page(const Subcommand& program, const std::vector<Option>& globals);

// zsh can load it through bashcompinit.
std::string bash_completion(const Subcommand& program, const std::vector<Option>& globals);

}  // namespace assay
