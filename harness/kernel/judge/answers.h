// The reference's outputs and time on one workload. They are held in the judge's memory alone.
#pragma once

#include <string>
#include <vector>

#include "kernel/judge/job.h"
#include "kernel/judge/schedule.h"

namespace assay::kernel {

struct Answers {
  std::vector<std::string> stored;  // for each input: its bytes, if it comes from a file
  std::vector<Call> calls;
  std::vector<std::vector<std::string>>
      outputs;                  // for each call and output: the stretch to compare
  std::vector<double> largest;  // for each output: its magnitude in the trials
  double seconds = 0;
};

// Throws an Error if the reference fails, or if what it gives could not tell right from wrong.
Answers find_answers(const Job& job);

}  // namespace assay::kernel
