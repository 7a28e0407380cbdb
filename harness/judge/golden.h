// Golden files that the user keeps, read as the baselines of outputs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/compare_outputs.h"
#include "model/capture.h"
#include "model/golden.h"
#include "model/rule.h"
#include "os/files.h"

namespace assay {

struct Golden {
  std::string path;                  // as the rule has it
  std::optional<OutputFile> output;  // unless it holds only an MD5
  std::string md5;
  bool is_llvm = false;
  int status = 0;  // from the last line, "exit N", of one of LLVM's

  // For a golden file that holds only an MD5: whether the run's stdout and exit status have it.
  bool hash_matches(const Capture& capture) const;
};

// The right answers for one output; at least one. Of several, those that show nothing under the
// mode's steps are left out. Throws an Error that names a file which cannot be read, or which
// breaks LLVM's conventions.
std::vector<Golden> read_goldens(const fs::path& project, const GoldenFiles& files,
                                 const CheckSpec& spec);

// Throws in the same way, for a file that is known to be LLVM's. It may be a pipe.
LlvmGolden read_llvm_golden(const fs::path& path);

// Whether the start of the file has anything but white space.
bool shows_anything(const OutputFile& file);

// Compares an alternative with the output that it is one for.
using CompareAlternative = std::function<Comparison(const OutputFile& alternative)>;

// The first that agrees with `actual`, or else the one that is least unlike it.
const Golden& closest_golden(const std::vector<Golden>& goldens, const OutputFile& actual,
                             const Reading& reading, const CompareAlternative& compare);

}  // namespace assay
