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
  double load_seconds = 0;  // its own time limit for loading; if 0, loading counts in the timeout
};

// A job either describes the machine, or evaluates every solution on every workload, or calls them
// under the sanitizer.
struct Job {
  std::string token;   // marks the judge's messages; no worker ever sees it
  std::string folder;  // under which workers may write
  std::string python;  // the interpreter, if one is needed
  bool find_gpu = false;
  std::vector<Library> solutions;  // none: only describe the machine
  Library reference;
  bool reference_may_sample = false;  // its source names a random number generator
  std::vector<Workload> workloads;
  bool is_measured = false;  // the tolerance is to be measured; otherwise `tolerance` holds
  TensorTolerance tolerance;
  bool has_upstream = false;  // the usual trials are also checked against `upstream`
  Bound upstream;
  bool upstream_passes_nan = false;  // it accepts NaN and infinities where the reference has them
  Form form = Form::kDefinition;
  // For thousands of tiny samples. There is then one usual trial, and the reference runs in float64
  // only once a result has failed the first bound.
  bool is_quick = false;
  bool is_timed = true;
  std::string sanitizer;  // the path of compute-sanitizer, to call the solutions only under that
  uint64_t seed = 0;
  double timeout = 0;
  size_t most_workers = 1;
  uint64_t memory_bytes = 0;

  size_t usual_trials() const { return is_quick ? 1 : 3; }
};

// A failure that is no solution's fault, such as a reference that crashes.
struct Trouble {
  std::string cause;
  bool draws_samples = false;
};

// What a judge has said. If it was cut short, `started` tells during which evaluation.
struct JudgeMessages {
  std::optional<Machine> machine;
  size_t started = 0;
  std::vector<Evaluation> evaluations;  // of all solutions on the first workload, and so on
  std::optional<Trouble> trouble;
  bool ended_early = false;  // the judge died, and the last evaluation only says so
};

}  // namespace assay::kernel
