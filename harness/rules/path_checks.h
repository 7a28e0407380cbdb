// Checks that the paths in a rule name what they should.
#pragma once

#include <map>
#include <string>

#include "model/rule.h"
#include "rules/project_files.h"

namespace assay {

// Checks `source`, `dir`, `copy` and `link`. `set_at` says where each of those keys was set.
void check_source(const Source& source, const std::map<std::string, Location>& set_at,
                  const ProjectFiles& files, Mistakes& mistakes);
// Checks that an output is a file inside the copy of the source, and not under a link.
void check_output(const OutputRule& output, const Source& source, Mistakes& mistakes);

// Checks that the `in` of each step names an output of some mode. Steps from `defaults` are exempt,
// since they may be meant for other rules.
void check_step_outputs(const Benchmark& benchmark, Mistakes& mistakes);

}  // namespace assay
