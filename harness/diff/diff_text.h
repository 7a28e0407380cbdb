// What `assay diff` found, for the terminal, as pages and as JSON.
#pragma once

#include "base/json_fwd.h"
#include "diff/diff.h"
#include "report/terminal/palette.h"

namespace assay::diff {

// `command` is how the user called it, for the line that says what to read first.
std::string render_list(const std::vector<BenchmarkDiff>& diffs, const std::string& command);
// The diffs of the changed functions with that name or, if there are none, of those whose names
// hold it.
std::string render_function(const std::vector<BenchmarkDiff>& diffs, const std::string& name,
                            const Palette& palette);
std::string render_markdown(const std::vector<BenchmarkDiff>& diffs);
std::string render_html(const std::vector<BenchmarkDiff>& diffs);
Json to_json(const std::vector<BenchmarkDiff>& diffs);

}  // namespace assay::diff
