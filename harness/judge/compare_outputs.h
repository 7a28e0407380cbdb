// Compares the outputs of two runs, file by file.
#pragma once

#include <string>
#include <vector>

#include "compare/findings.h"
#include "compare/options.h"
#include "model/capture.h"
#include "model/check_spec.h"

namespace assay {

// How that output is read under the spec: its format and its steps. `paths` are assay's own
// folders, which are replaced by stand-ins such as <work>.
Reading reading_of(const std::string& output, const CheckSpec& spec,
                   std::vector<PrivatePath> paths);

// The format that the rule declares. If that is text, the file's first bytes may show another, such
// as HDF5.
Format format_of(const OutputFile& file, const Reading& reading);

// Of `outputs`, those that the mode declares, in the order in which it does.
Outputs declared_outputs(const Outputs& outputs, const CheckSpec& spec);

// The output of that name, if there is one, as if the run had no other.
Outputs only_output(Outputs outputs, const std::string& name);

// The difference that an output is missing or, without `is_expected`, new.
Findings only_on_one_side(const std::string& output, bool is_expected);

// Pairs the files by name. An output that cannot be read as its format is a difference.
//
// The policy `rounding` absorbs only what `rounding` shows of `reference`, the run that those runs
// go with. That is `expected` unless it is given, as it must be when `expected` is a baseline.
Comparison compare_outputs(const Outputs& expected, const Outputs& actual, const CheckSpec& spec,
                           const Policy& policy, size_t threads,
                           const RoundingRuns* rounding = nullptr,
                           const Outputs* reference = nullptr);

}  // namespace assay
