// The text of a bundle's interesting.sh. In it $here is the bundle, and $work a fresh copy of the
// build.
#pragma once

#include <string>
#include <vector>

#include "bisect/probe/mixture.h"

namespace assay::bisect {

inline constexpr const char* kBundleScript = "interesting.sh";
inline constexpr const char* kBundleReadme = "README.txt";

// A script that has this line runs the source under the sanitizers.
inline constexpr const char* kSanitizedRun = "run sanitized fourth";

// What the script needs to compile the source and to put its object into the program. Paths in the
// build start with kWork.
struct ScriptParts {
  Words compile_reference;  // each lacks its -o
  Words compile_candidate;
  std::string object;         // that the new object replaces; empty for a failed build
  Words archives;             // that hold the object
  std::vector<Record> links;  // in order
  std::vector<std::pair<std::string, std::string>> copies;  // of a link's output, and where to
  bool needs_build = false;  // the source is not preprocessed, and needs the build's headers

  // The guards against undefined behaviour.
  Words warnings;           // that compile_reference has
  Words compile_sanitized;  // empty if there is no such run
  Words link_sanitized;     // in place of each link's compiler
  bool sanitized_must_agree = false;
};

std::string interesting_script(const ProbeBuilder& builder, const ReproducedFault& known,
                               const ScriptParts& parts);

}  // namespace assay::bisect
