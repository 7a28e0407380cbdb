// What assay asks of a judge, the process that runs workers and alone knows the right answers.
#pragma once

#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/bound.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// A reference or a solution that is ready to load.
struct Library {
  std::string path;  // of a shared library, or of the description of a Python program
  bool on_gpu = false;
  bool is_python = false;
  double load_seconds = 0;  // that it may take to load, beside the timeout; 0 to count within it
};

struct Job {
  std::string token;   // marks the judge's messages; no worker ever sees it
  std::string folder;  // under which workers may write
  std::string python;  // the interpreter, if one is needed
  bool find_gpu = false;
  std::vector<Library> solutions;  // none: only describe the machine
  Library reference;
  bool reference_may_sample = false;  // its source names a random number generator
  std::vector<Workload> workloads;
  bool is_measured = false;  // else the tolerance holds
  TensorTolerance tolerance;
  bool has_upstream = false;
  Bound upstream;
  bool upstream_passes_nan = false;  // and infinities, where the reference has them
  Form form = Form::kDefinition;
  // For thousands of tiny samples: one usual trial, and float64 only once a result is in doubt.
  bool is_quick = false;
  bool is_timed = true;
  std::string sanitizer;  // if given, the solutions are only called under this
  uint64_t seed = 0;
  double timeout = 0;
  size_t most_workers = 1;
  uint64_t memory_bytes = 0;

  size_t usual_trials() const { return is_quick ? 1 : 3; }
};

// What is no solution's fault.
struct Trouble {
  std::string cause;
  bool draws_samples = false;
};

// What a judge has said. If it was cut short, `started` tells during which evaluation.
struct Judgement {
  std::optional<Machine> machine;
  size_t started = 0;
  std::vector<Evaluation> evaluations;  // of all solutions on the first workload, and so on
  std::optional<Trouble> trouble;
  bool ended_early = false;  // and the last evaluation only says so
};

}  // namespace assay::kernel
