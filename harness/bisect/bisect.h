// `assay bisect`: reproduces a fault, and asks what it comes from. `assay triage` is here too, in
// bisect/triage.h.
//
// Start with bisect/inquiry.h, which asks the questions about one fault. The subfolders are:
//
//   questions/  one search for each question: cause, flag, file, function, pass and launch
//   probe/      builds and runs the benchmark with a made-up toolchain, and looks for the fault
//   wrapper/    the program that takes the compiler's place in those builds
//   compiler/   reads compilers' command lines, messages and assembly
//   bundle/     writes the bug report, and reduces its source
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bisect/answers.h"
#include "execute/command_runner.h"
#include "execute/plan.h"

namespace assay::bisect {

struct BisectRequest {
  RunRequest run;                   // for one benchmark and one candidate
  std::vector<Question> questions;  // none means all that apply
  bool slowdown = false;
  std::optional<std::string> bundle;  // a folder
  bool reduce = false;
  std::optional<double> seconds;  // for reducing
};

struct BisectListener {
  std::function<void(const std::string&)> print;
  Progress progress;
  CommandRunner* runner = nullptr;  // if null, real processes are started
};

// After Ctrl-C it returns what is known so far, and the other questions as skipped. Throws an Error
// if the reference gives nothing to compare with.
Answers run_bisect(const Project& project, const BisectRequest& request,
                   const BisectListener& listener);

// 2 if a bundle or a reduction was asked for in vain. Otherwise 0 if any question has an answer,
// and 1 if none has.
int status_of(const Answers& answers);

}  // namespace assay::bisect
