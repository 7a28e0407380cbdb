// Whether the paths in a rule name what they should.
#pragma once

#include <map>
#include <string>

#include "model/rule.h"
#include "rules/project_files.h"

namespace assay {

void check_source(const Source& source, const std::map<std::string, Location>& set_at,
                  const ProjectFiles& files, Mistakes& mistakes);
void check_output(const OutputRule& output, const Source& source, Mistakes& mistakes);

void check_step_outputs(const Benchmark& benchmark, Mistakes& mistakes);

}  // namespace assay
