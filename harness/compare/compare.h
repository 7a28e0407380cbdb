// Compares one output of two sides, in constant memory (`sort` and the longest line aside).
//
// This folder decides whether two outputs agree, and touches no file. Start here: compare/steps
// normalizes a log, compare/text and compare/fields pair its values with the other side's, and
// compare/numbers rules on each pair. compare/formats has a reader for each other format.
#pragma once

#include "compare/findings.h"
#include "compare/options.h"

namespace assay {

class MeasuredBounds;

// Without `measured`, the policy `rounding` absorbs only what its `fields` and `lines` do.
// Throws BadOutput if a side is past a limit or not in its format. conclude() gives the verdict.
Findings compare_output(const std::string& name, ByteSource& expected, ByteSource& actual,
                        const Reading& reading, const Policy& policy, const Tuning& tuning,
                        MeasuredBounds* measured = nullptr);

}  // namespace assay
