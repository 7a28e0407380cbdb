// The JSON that LLVM's lit writes and its test-suite's compare.py reads.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// A test for each result. A timed one has the candidate's seconds as `exec_time`.
std::string render_lit(const Report& report);

struct LitFile {
  std::string path;  // relative, and never leads out of its folder
  std::string text;
};

// VARIANT.json for the reference and for each candidate, with the same names for their tests.
std::vector<LitFile> render_lit_files(const Report& report);

}  // namespace assay
