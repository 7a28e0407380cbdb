// The part of a mode that says how the outputs of a run are judged.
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
  ExpectSpec expect;
  Policy current;   // between the reference and a candidate; but see Mode::policy_for()
  Policy baseline;  // between the baseline and the reference
  Allowances allow;
  std::vector<Alternatives> alternatives;  // set once the golden files have been read

  // In these functions, `output` is the name of one OutputFile, and never a glob.
  Format format_of(const std::string& output) const;
  bool step_applies(const Step& step, const std::string& output) const;
  std::vector<Step> steps_for(const std::string& output) const;
};

}  // namespace assay
