// Puts a case's values into a mode.
#pragma once

#include "rules/cases.h"
#include "rules/mode_yaml.h"

namespace assay {

// The variables of a case that the rule does not use. Something else must read them, and that may
// be a Makefile. The name of a golden file or an output hands no value to the program, so
// `golden: $ASSAY_CASE.out` uses none.
struct UnnamedVariables {
  std::vector<std::string> anywhere;     // the build gets these
  std::vector<std::string> by_commands;  // if these vary, the cases must not all print the same
};

UnnamedVariables unnamed_variables(const Case& one, const std::optional<Command>& prepare,
                                   const std::vector<ModeDraft>& modes);

// Gives the build the variables that it names and the unnamed ones, and expands them in its paths.
// Cases that differ only in other variables can then share the build.
void bind_case(const Case& one, BuildSpec& build, const ModeDraft& draft, Mistakes& mistakes);

// The same for a whole mode. Its run gets all the variables.
void bind_case(const Case& one, Mode& mode, const ModeDraft& draft, Mistakes& mistakes);

// The text with the case's variables expanded. With `as_glob`, a value matches only itself,
// whatever it holds.
std::string with_values(const std::string& text, const Case& one, const Location& where,
                        Mistakes& mistakes, bool as_glob = false);

}  // namespace assay
