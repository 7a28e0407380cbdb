// How a build is run, and what is kept of the run.
#pragma once

#include <string>
#include <vector>

#include "model/command.h"
#include "model/output.h"

namespace assay {

struct RunSpec {
  Command command;
  std::string stdin_file;
  std::vector<OutputRule> outputs = {{.file = kStdout}};
  Limits limits;
};

}  // namespace assay
