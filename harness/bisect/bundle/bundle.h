// A bundle is a bug report that stands by itself: one preprocessed source, the rest of the program
// already built, and a script that tells whether the source still shows the fault.
//
// Start with write_bundle(). It takes the forms of the source from sources.h, has drafter.h try the
// script of script.h on each, and adds the text of readme.h. reduce.h then shrinks the source.
#pragma once

#include <string>

#include "bisect/questions/questions.h"

namespace assay::bisect {

// Throws an Error if no bundle could be written there, such as into a folder that holds files. Call
// it before any work is done.
void check_bundle_folder(const std::string& folder, bool slowdown);

// Returns the folder. Throws Unanswered, and leaves nothing, unless the script has found the fault.
std::string write_bundle(Prober& prober, const Culprits& culprits, const Answers& answers,
                         const std::string& folder);

}  // namespace assay::bisect
