// What `baseline diff` writes.
#pragma once

#include <string>

#include "base/json_fwd.h"
#include "baseline/diff.h"
#include "report/terminal/palette.h"

namespace assay {

std::string render_baseline_diff(const BaselineDiff& diff, const Palette& palette);

// Under 60 KB, to fit in a pull request's comment.
std::string render_baseline_diff_markdown(const BaselineDiff& diff);

Json to_json(const BaselineDiff& diff);

}  // namespace assay
