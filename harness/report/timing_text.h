// The phrases in which every format describes a timing.
#pragma once

#include <string>

#include "model/timing.h"

namespace assay {

// "1.04x".
std::string format_speedup(double speedup);

// The same, or "2.04x slower" for a speedup below 1.
std::string describe_ratio(double speedup, Quantity quantity = Quantity::kSeconds);

// "1.04x faster", "2.04x slower", or "0.99x" where no change is sure.
std::string brief_speedup(const Estimate& estimate);

// "1.04x faster [1.03, 1.05]", with the digits that it takes to tell the ends apart. A slowdown is
// turned over, with its interval: a speedup of 0.49 reads "2.04x slower [2.00, 2.08]".
std::string describe_speedup(const Estimate& estimate);

// "1.10x faster -> 1.04x faster [1.03, 1.05]".
std::string describe_speed_change(const Estimate& before, const Estimate& now);

// "12.1 ms", "5300 ticks".
std::string format_quantity(double value, Quantity quantity);

// "wall 12.1 ms -> 11.6 ms over 7 pairs". `timing` is the one that it belongs to.
std::string describe_metric(const MetricTiming& metric, const Timing& timing);

// Whether it is told by describe_usage(), and not on a line of its own.
bool is_told_briefly(const MetricTiming& metric, const Timing& timing);
// "cpu 12.1 ms -> 11.6 ms, memory 3 MB -> 6 MB (2.00x more memory)". May be empty.
std::string describe_usage(const Timing& timing);

// "on NVIDIA H100", "on NVIDIA H100 -> NVIDIA H200".
std::string describe_gpus(const Timing& timing);

}  // namespace assay
