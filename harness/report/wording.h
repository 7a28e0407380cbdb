// This folder shows a Report to its readers. The formats are in terminal/, html/, markdown/ and
// ci/; start with terminal/terminal.h. What several formats share lies at the top: grade.h ranks
// results, remarks.h lists what is said beside a verdict, news.h compares a run with an earlier
// one, and the *_text.h files have the phrases for one topic each.
//
// This file has the general phrases, so that each is worded once. All are printable and of bounded
// length, and all but commands are on one line. A format adds only its own escaping.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"
#include "report/change_text.h"
#include "report/comparison_text.h"
#include "report/timing_text.h"

namespace assay {

// A name as reports show it. If it has more than `longest` bytes, its middle is left out, and a
// checksum keeps it apart from other names.
std::string display_name(std::string_view name, size_t longest = 400);

// "hotspot/check", or "hotspot/check [clang]".
std::string title_of(const Result& result, bool with_candidate);

// The text beside a verdict: its reason or, for a timed pass, the speedup.
std::string describe_outcome(const Result& result);

// Like describe_outcome(), but if a side failed, the signature comes first.
std::string describe_in_brief(const Result& result);

std::string describe_moved(Moved moved);

// "version (gcc 11.4.0 -> 12.2.0), source".
std::string describe_changed(const std::vector<ProvenanceChange>& changes);

// "drop '^timer:' (wall-clock time): 1 line of the reference, 1 of the candidate".
std::string describe_step(const StepUse& use, bool has_candidate);

// "3 of 14 results failed, 2 could not be judged, and 1 drifted".
std::string describe_status(const Report& report);

// "8 pass, 1 baseline-drift".
std::string describe_counts(const Report& report);

// "geometric mean 1.02x over 8; left out: hotspot/bench".
std::string describe_mean(const MeanSpeedup& mean);

// The first line of the variant's version. Empty if that is unknown.
std::string version_of(const Report& report, const std::string& variant);

// The first 12 digits of a commit's hash.
std::string short_commit(const std::string& commit);

// "2026-03-11 02:00" for "2026-03-11T02:00:59Z". The caller makes it printable.
std::string to_the_minute(const std::string& time);

// "run r11 of 2026-03-11 02:00 UTC, commit 3f9c2d1e07ab".
std::string describe_run(const PastResult& run);

// A command to paste. It is never cut: one that is too long to show becomes a comment that says so.
std::string command_text(std::string_view command);

// "shard 2 of 3", or "rejudged from the outputs of run r07". Empty for an ordinary run.
std::string describe_origin(const Report& report);

// What to type to see all that a bounded format left out, of the run or of one result.
std::string report_command(const Report& report);
std::string report_command(const Report& report, const Result& result);

// The first `most` of `names`, and how many more there are.
std::string list_some(const std::vector<std::string>& names, size_t most);

}  // namespace assay
