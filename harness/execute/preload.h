// Loads one of assay's small libraries into every process of a run, the launcher's too.
#pragma once

#include <string>

#include "base/environment.h"

namespace assay {

struct Preload {
  std::string library;    // its file in the support folder
  Environment variables;  // that tell it what to do
};

// Throws an Error if the library is not installed, or no path to it can be written in LD_PRELOAD.
void add_preload(const Preload& preload, Environment& env);

}  // namespace assay
