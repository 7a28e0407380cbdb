// What assay asks of a judge, the process that runs workers and alone knows the right answers.
#pragma once

#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// A compiled reference or solution.
struct Library {
  std::string path;
  Language language = Language::kCpp;
};

struct Job {
  std::string token;  // marks the judge's messages; no worker ever sees it
  bool find_gpu = false;
  std::vector<Library> solutions;  // none: only describe the machine
  Library reference;
  Workload workload;
  TensorTolerance tolerance;
  uint64_t seed = 0;
  double timeout = 0;
};

// What a judge has said. If it was cut short, `started` tells during which solution.
struct Judgement {
  std::optional<Machine> machine;
  size_t started = 0;
  std::vector<Evaluation> evaluations;
  std::optional<std::string> trouble;  // that is no solution's fault
};

}  // namespace assay::kernel
