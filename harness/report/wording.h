// The phrases that every format shares, so that each is worded once. All are printable, on one line
// and of bounded length; a format adds only its own escaping.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "report/comparison_text.h"
#include "report/timing_text.h"

namespace assay {

// A benchmark's or a variant's name, whole unless it is hundreds of bytes long. Even then two names
// stay apart.
std::string whole_name(std::string_view name);

// "hotspot/check", or "hotspot/check [clang]".
std::string title_of(const Result& result, bool with_candidate);

// What stands beside a verdict: its reason or, for a timed result in good standing, the speedup.
std::string describe_outcome(const Result& result);

// "1.04x faster", "2.04x slower", or "1.00x" where no change is sure.
std::string describe_change(const Estimate& estimate);

std::string describe_moved(Moved moved);

// "version (gcc 11.4.0 -> 12.2.0), source".
std::string describe_changed(const std::vector<Changed>& changes);

// "drop '^timer:' (wall-clock time): 1 line of the reference, 1 of the candidate".
std::string describe_step(const StepUse& use, bool has_candidate);

// "3 of 14 results failed, 2 could not be judged, and 1 drifted".
std::string describe_status(const Report& report);

// "8 pass, 1 baseline-drift".
std::string describe_counts(const Report& report);

// "geometric mean 1.02x over 8; left out: hotspot/bench".
std::string describe_mean(const MeanSpeedup& mean);

// The first line of its version; empty if that is unknown.
std::string version_of(const Report& report, const std::string& variant);

// That the run is a shard, or was judged from another's outputs. Empty if neither.
std::string describe_origin(const Report& report);

// What to type to see all that a bounded format left out, of the run or of one result.
std::string report_command(const Report& report);
std::string report_command(const Report& report, const Result& result);

// The first `most` of `names`, and how many more there are.
std::string list_some(const std::vector<std::string>& names, size_t most);

}  // namespace assay
