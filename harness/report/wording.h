// The phrases that every format shares, so that each is worded once. All are printable and of
// bounded length, and all but commands on one line; a format adds only its own escaping.
//
// This folder shows a Report, with a subfolder for each kind of reader. Start with
// report/terminal/terminal.h. What several formats say lies at the top, such as report/news.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"
#include "report/change_text.h"
#include "report/comparison_text.h"
#include "report/timing_text.h"

namespace assay {

// A name, whole unless it has more than `longest` bytes. Then its middle goes, and a checksum keeps
// it apart from others.
std::string whole_name(std::string_view name, size_t longest = 400);

// "hotspot/check", or "hotspot/check [clang]".
std::string title_of(const Result& result, bool with_candidate);

// What stands beside a verdict: its reason or, for a timed result in good standing, the speedup.
std::string describe_outcome(const Result& result);

// The same, but for a side that failed its signature comes first.
std::string describe_in_brief(const Result& result);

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

// Its first 12 digits.
std::string short_commit(const std::string& commit);

// "run r11 of 2026-03-11 02:00 UTC, commit 3f9c2d1e07ab".
std::string describe_run(const PastResult& run);

// A command to paste. It is never cut: one that is too long to show becomes a comment that says so.
std::string command_text(std::string_view command);

// That the run is a shard, or was judged from another's outputs. Empty if neither.
std::string describe_origin(const Report& report);

// What to type to see all that a bounded format left out, of the run or of one result.
std::string report_command(const Report& report);
std::string report_command(const Report& report, const Result& result);

// The first `most` of `names`, and how many more there are.
std::string list_some(const std::vector<std::string>& names, size_t most);

}  // namespace assay
