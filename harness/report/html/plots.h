// The plots of the HTML page. Each is markup of bounded size, or empty if there is nothing to draw.
#pragma once

#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/timing.h"
#include "report/news.h"

namespace assay {

struct IntervalRow {
  std::string label;  // markup
  Estimate estimate;
};

// Speedups with their intervals, on one axis.
std::string plot_intervals(const std::vector<IntervalRow>& rows);

// Each kernel's share of its side's kernel time.
std::string plot_kernel_shares(const Timing& timing);

// The worst relative error along the output. `unit` is "line" or "element".
std::string plot_error_places(const ErrorProfile& profile, std::string_view unit);

// How many numbers have an error of each order of magnitude.
std::string plot_error_sizes(const ErrorProfile& profile);

// One result's verdicts, and the speedups measured on the same hardware as `now`.
std::string plot_trend(Past past, const PastResult& now);

// How many of the report's results failed or drifted in each run that had most of them.
std::string plot_failures(const Report& report, const std::vector<Past>& pasts);

}  // namespace assay
