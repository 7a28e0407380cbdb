// What `explain` and `audit` print.
#pragma once

#include <string>
#include <vector>

#include "audit/audit.h"
#include "audit/explain/explanation.h"
#include "report/terminal/palette.h"

namespace assay {

std::string render_explanation(const Explanation& explanation, const Palette& palette);

// `width` is that of the longest benchmark's name.
std::string render_audit(const BenchmarkAudit& audit, size_t width, const Palette& palette);
std::string render_audit_summary(const std::vector<BenchmarkAudit>& audits);

}  // namespace assay
