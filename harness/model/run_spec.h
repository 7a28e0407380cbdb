// The part of a mode that says how a build is run, and which outputs are kept.
#pragma once

#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"
#include "model/output.h"

namespace assay {

struct RunSpec {
  Command command;
  std::string stdin_file;  // empty means no input
  std::vector<OutputRule> outputs = {{.file = kStdout}};
  Limits limits;
  EnvironmentLevel variables;  // the case's variables, which are set before the build's `env`
  // The levels of `run_env`, which are set after the build's `env`.
  std::vector<EnvironmentLevel> env;
  bool merge_stderr = false;  // standard error goes into standard output
};

}  // namespace assay
