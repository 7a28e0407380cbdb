// What `explain` and `audit` print.
#pragma once

#include <string>
#include <vector>

#include "classify/explanation.h"
#include "model/audit.h"
#include "report/palette.h"

namespace assay {

std::string render_explanation(const Explanation& explanation, const Palette& palette);

// `width` is that of the longest benchmark's name.
std::string render_audit(const BenchmarkAudit& audit, size_t width, const Palette& palette);
std::string render_audit_summary(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
