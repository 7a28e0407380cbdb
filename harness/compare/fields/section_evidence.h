// Puts what two sections showed into the terms of a report.
#pragma once

#include "compare/fields/section_comparer.h"

namespace assay {

void add_section_findings(const SectionPair& pair, const SectionOutcome& outcome,
                          Findings& findings);

}  // namespace assay
