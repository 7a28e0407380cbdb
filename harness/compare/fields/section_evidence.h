// Turns what comparing two sections found into the evidence and figures of a report.
#pragma once

#include "compare/fields/section_comparer.h"

namespace assay {

void add_section_findings(const SectionPair& pair, const SectionOutcome& outcome,
                          Findings& findings);

}  // namespace assay
