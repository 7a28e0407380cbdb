// The phrases in which every format describes a timing.
#pragma once

#include <string>

#include "model/timing.h"

namespace assay {

// "1.04x".
std::string format_speedup(double speedup);

// Like format_speedup(), but a speedup of 0.49 reads "2.04x slower".
std::string describe_ratio(double speedup, Quantity quantity = Quantity::kSeconds);

// "1.04x faster", "2.04x slower", or "0.99x" where no change is sure.
std::string brief_speedup(const Estimate& estimate);

// "1.04x faster [1.03, 1.05]", with the digits that it takes to tell the ends apart. A slowdown is
// turned over, with its interval: a speedup of 0.49 reads "2.04x slower [2.00, 2.08]".
std::string describe_speedup(const Estimate& estimate);

// "1.10x faster -> 1.04x faster [1.03, 1.05]".
std::string describe_speed_change(const Estimate& before, const Estimate& now);

// "wall 12.1 ms -> 11.6 ms over 7 pairs". `metric` must be one of `timing.metrics`.
std::string describe_metric(const MetricTiming& metric, const Timing& timing);

// Whether describe_usage() shows this metric, so that it gets no line of its own.
bool is_on_usage_line(const MetricTiming& metric, const Timing& timing);
// "cpu 12.1 ms -> 11.6 ms, memory 3 MB -> 6 MB (2.00x more memory)". May be empty.
std::string describe_usage(const Timing& timing);

// "on NVIDIA H100", "on NVIDIA H100 -> NVIDIA H200".
std::string describe_gpus(const Timing& timing);

}  // namespace assay
