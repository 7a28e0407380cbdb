// Reports and histories for the tests of whatever stores or renders them.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay::testing {

// Markup of every format, an escape sequence, a stray byte and a NUL.
extern const std::string kHostileText;

Estimate sample_estimate(double speedup);
Timing sample_timing(double speedup);

// Numbers that differ in lines 3 and 4 of stdout.
Comparison sample_difference();

// Of the candidate "clang", in the default mode, with the status that the verdict usually has.
Result sample_result(const std::string& benchmark, Verdict verdict);

// A run of "gcc" against "clang" that has just these results.
Report report_with(std::vector<Result> results);

// Two candidates, every verdict, and every kind of evidence.
Report sample_report();

// Eleven runs before `report`, and the report's own. Of sample_report()'s results, "nn" newly fails
// with fast-math, and with clang "bfs" is fixed and "srad_v2/bench" newly slower.
std::vector<Timeline> sample_history(const Report& report);

// One run on the day before, in which everything passed, and all that is timed had a speedup of 1.
std::vector<Timeline> passing_history(const Report& report);

// A mismatch in which every string is `text`.
Report report_saying(const std::string& text);

// Mismatches with the longest diffs that comparing makes.
Report report_of_failures(size_t count);

}  // namespace assay::testing
