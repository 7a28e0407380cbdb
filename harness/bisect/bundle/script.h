// The text of a bundle's interesting.sh. In it $here is the bundle, and $work a fresh copy of the
// build.
#pragma once

#include <string>
#include <vector>

#include "bisect/probe/mixture.h"

namespace assay::bisect {

struct ScriptParts {
  Words compile_reference;  // each lacks its -o
  Words compile_candidate;
  std::string object;         // which they replace; this and the rest start with kWork
  Words archives;             // that hold it
  std::vector<Record> links;  // in order
  std::vector<std::pair<std::string, std::string>> copies;  // of a link's output, and where to
};

std::string interesting_script(const ProbeBuilder& builder, const Case& known,
                               const ScriptParts& parts);

}  // namespace assay::bisect
