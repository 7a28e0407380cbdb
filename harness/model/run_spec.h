// How a build is run, and what is kept of the run.
#pragma once

#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"
#include "model/output.h"

namespace assay {

struct RunSpec {
  Command command;
  std::string stdin_file;
  std::vector<OutputRule> outputs = {{.file = kStdout}};
  Limits limits;
  EnvironmentLevel variables;         // of the case; they come before the build's `env`
  std::vector<EnvironmentLevel> env;  // `run_env`, which comes after it
  bool merge_stderr = false;
};

}  // namespace assay
