// An output with what each step did to it marked in place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/explain/log_columns.h"
#include "audit/hidden_results.h"

namespace assay {

struct LinePart {
  std::string text;                 // printable
  std::optional<size_t> masked_by;  // an index into ExplainedOutput::steps, as is `dropped_by`
};

struct ExplainedLine {
  uint64_t number = 0;
  std::vector<LinePart> parts;
  std::optional<size_t> dropped_by;
};

struct ExplainedOutput {
  std::string name;
  Format format = Format::kText;
  std::vector<Step> steps;              // the steps that apply to this output
  std::vector<uint64_t> lines_touched;  // for each step, how many lines or fields it touched
  std::vector<size_t> unclosed;         // the steps whose `until` never matched
  uint64_t line_count = 0;              // all lines or fields, also those that `lines` leaves out
  std::vector<ExplainedLine> lines;     // unless it is plain text, one for each field
  std::vector<LogColumn> columns;       // of the tables in plain text
  uint64_t column_count = 0;
};

// The outputs of one variant in one mode.
struct Explanation {
  std::string run;
  std::string benchmark;
  std::string mode;
  std::string variant;
  std::optional<std::string> failure;  // why that run fails under today's rule, if it does
  std::vector<ExplainedOutput> outputs;
};

// Unless `whole`, long lines are cut, and the middle is left out of a long stretch of lines that
// the steps all treat alike. `named_fields` are as for columns_of_log(). Throws BadOutput if the
// output is past a limit.
ExplainedOutput explain_output(const std::string& name, const OpenOutput& open,
                               const Reading& reading, bool whole,
                               const std::vector<std::string>& named_fields = {});

}  // namespace assay
