// A bundle's README.txt: all that a bug report needs beside the source.
#pragma once

#include <string>

#include "bisect/bundle/script.h"
#include "bisect/questions/questions.h"

namespace assay::bisect {

// `files` are the bundle's sources.
std::string bundle_readme(Prober& prober, const BuildUnit& unit, const Answers& answers,
                          const ScriptParts& parts, const Words& files);

}  // namespace assay::bisect
