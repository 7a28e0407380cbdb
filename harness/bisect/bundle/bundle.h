// A bug report that stands by itself: one preprocessed source, the rest of the program already
// built, and a script that tells whether the source still shows the fault.
#pragma once

#include <string>

#include "bisect/questions/questions.h"

namespace assay::bisect {

// Throws an Error before any work is done, as for a folder that holds someone's files.
void check_bundle_folder(const std::string& folder, bool slowdown);

// Returns the folder. Throws Unanswered, and leaves nothing, unless the script has found the fault.
std::string write_bundle(Prober& prober, const Culprits& culprits, const Answers& answers,
                         const std::string& folder);

}  // namespace assay::bisect
