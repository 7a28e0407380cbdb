// A run as text. Every function returns whole lines, in which nothing that a program printed can
// steer the terminal.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"
#include "report/terminal/palette.h"

namespace assay {

// Known before the first result is, so that results line up as they are printed.
struct Columns {
  size_t label = 0;
  size_t candidate = 0;  // 0 leaves the column out
};

Columns columns_for(const std::vector<std::string>& labels,
                    const std::vector<std::string>& candidates);

// The toolchains, and a blank line.
std::string render_heading(const Report& report, const Palette& palette);

// One line, and under it the evidence.
std::string render_result(const Result& result, const Columns& columns, const Palette& palette);

// Only what stands under that line.
std::string render_evidence(const Result& result, const Palette& palette, int indent);

// A blank line, the counts, the mean speedups and the run's id.
std::string render_summary(const Report& report, const Palette& palette);

std::string render_terminal(const Report& report, const Palette& palette);

// The figures, the note and the diff.
std::string render_comparison(const Comparison& comparison, const Palette& palette, int indent);

std::string render_history(const std::vector<Timeline>& timelines, const Palette& palette);

}  // namespace assay
