// This folder shows a run as text. Start here for the pieces, and with run_view.h for which results
// are shown. Every function returns whole lines, in which nothing that a program printed can steer
// the terminal.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "report/terminal/palette.h"

namespace assay {

// The widths of the columns. They are known before the first result is, so that results line up as
// they are printed.
struct Columns {
  size_t label = 0;
  size_t candidate = 0;  // 0 leaves the column out
};

Columns columns_for(const std::vector<std::string>& labels,
                    const std::vector<std::string>& candidates);

// The toolchains, and a blank line.
std::string render_heading(const Report& report, const Palette& palette);

std::string render_result_line(const Result& result, const Columns& columns,
                               const Palette& palette);

// The result's line, and under it the evidence.
std::string render_result(const Result& result, const Columns& columns, const Palette& palette);

// Only what stands under the result's line.
std::string render_evidence(const Result& result, const Palette& palette, int indent);

// Replaces render_evidence() where the diff and the log are those just shown for `candidate`.
std::string render_repeated_evidence(const Result& result, const std::string& candidate,
                                     const Palette& palette, int indent);

// A blank line, the counts, the means and the run's id.
std::string render_summary(const Report& report, const Palette& palette);

// A finished run, as a RunView shows it.
std::string render_terminal(const Report& report, const Palette& palette);

// Shows each of `results`, which are indices into the report's, with all its evidence however many
// they are. The run's summary follows.
std::string render_in_full(const Report& report, const std::vector<size_t>& results,
                           const Palette& palette);

// The figures, the note and the diff.
std::string render_comparison(const Comparison& comparison, const Palette& palette, int indent);

}  // namespace assay
