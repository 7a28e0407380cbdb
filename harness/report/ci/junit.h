// This folder has the formats that CI servers and other tools read: JUnit here, and lit.h.
#pragma once

#include <string>

#include "model/report.h"

namespace assay {

// JUnit XML as Jenkins and GitLab read it: a suite for each candidate, and a case for each result.
// A case fails exactly when its result makes the run fail.
std::string render_junit(const Report& report);

}  // namespace assay
