// How the outputs of a run are judged.
#pragma once

#include <string>
#include <vector>

#include "model/expectations.h"
#include "model/output.h"
#include "model/policy.h"
#include "model/step.h"
#include "model/warning.h"

namespace assay {

// The golden files of an output that has several right answers.
struct Alternatives {
  std::string output;
  std::vector<OutputFile> files;
};

struct CheckSpec {
  std::vector<OutputRule> outputs = {{.file = kStdout}};
  std::vector<Step> normalize;
  Expectations expect;
  Policy current;
  Policy baseline;
  Allowances allow;
  std::vector<Alternatives> alternatives;  // set once the golden files have been read

  // The format and the steps of the output that goes by `output`.
  Format format_of(const std::string& output) const;
  bool step_applies(const Step& step, const std::string& output) const;
  std::vector<Step> steps_for(const std::string& output) const;
};

}  // namespace assay
