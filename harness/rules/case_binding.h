// Puts a case's values into a mode.
#pragma once

#include "rules/cases.h"
#include "rules/mode_yaml.h"

namespace assay {

// Those of the case's variables that the rule names nowhere. Something else must read them, and
// that may be a Makefile.
std::vector<std::string> unnamed_variables(const Case& one, const std::optional<Command>& prepare,
                                           const std::vector<ModeDraft>& modes);

// Gives the build those variables that it names, and expands them in its paths.
void bind_case(const Case& one, BuildSpec& build, const ModeDraft& draft, Mistakes& mistakes);

// The same for a whole mode, whose run sees them all.
void bind_case(const Case& one, Mode& mode, const ModeDraft& draft, Mistakes& mistakes);

// The text with the case's variables expanded. With `as_glob`, a value matches only itself,
// whatever it holds.
std::string with_values(const std::string& text, const Case& one, const Location& where,
                        Mistakes& mistakes, bool as_glob = false);

}  // namespace assay
