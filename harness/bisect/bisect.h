// `assay bisect`: reproduces a fault, and asks what it comes from.
//
// Start with bisect/inquiry.h, which asks the questions of bisect/questions about one fault. They
// make their builds through bisect/probe, for which bisect/stand_in takes the compiler's place.
// bisect/bundle writes the bug report.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bisect/answers.h"
#include "execute/command_runner.h"
#include "execute/plan.h"

namespace assay::bisect {

struct Request {
  RunRequest run;                   // for one benchmark and one candidate
  std::vector<Question> questions;  // none means all that apply
  bool slowdown = false;
  std::optional<std::string> bundle;  // a folder
  bool reduce = false;
  std::optional<double> seconds;  // for reducing
};

struct Listener {
  std::function<void(const std::string&)> print;
  Progress progress;
  CommandRunner* runner = nullptr;  // as for the lab
};

// After Ctrl-C it returns what is known so far, and the other questions as skipped. Throws an Error
// if the reference gives nothing to compare with.
Answers run_bisect(const Project& project, const Request& request, const Listener& listener);

int status_of(const Answers& answers);

}  // namespace assay::bisect
