// Finds the reference's own error on one call, by running it again in other ways.
#pragma once

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

// In each of these the answers must be saved, and a CallFailure of the reference is passed on.

// Gives `exact` to each answer that can be measured: from a run in float64, and some on inputs that
// are moved by half a unit.
void measure_in_float64(const Workload& workload, const Call& call, Runner& reference,
                        CallAnswers& answers);

// For a reference that has no float64. It gives each float answer an `exact` that is the answer
// itself, and moves it as far as a change in the inputs' last bits does.
void measure_by_last_bits(const Workload& workload, const Call& call, Runner& reference,
                          CallAnswers& answers);

// The fan-in of each result: on how many values of the largest input one of its values depends, up
// to 65,521. For the sums of rows it is the length of a row. It is 1 for a result that was not
// measured in float64.
std::vector<double> measure_fan_in(const Workload& workload, const Call& call, Runner& reference,
                                   const CallAnswers& answers);

}  // namespace assay::kernel
