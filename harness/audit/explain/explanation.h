// An output with what each step did to it marked in place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/explain/log_columns.h"
#include "audit/hidden_results.h"

namespace assay {

struct LinePart {
  std::string text;  // printable
  std::optional<size_t> masked_by;
};

struct ExplainedLine {
  uint64_t number = 0;
  std::vector<LinePart> parts;
  std::optional<size_t> dropped_by;
};

struct ExplainedOutput {
  std::string name;
  Format format = Format::kText;
  std::vector<Step> steps;  // those that apply to it; a line names one by its place here
  std::vector<uint64_t> lines_touched;  // by each of them
  std::vector<size_t> unclosed;         // the steps whose `until` never matched
  uint64_t line_count = 0;
  std::vector<ExplainedLine> lines;  // unless it is plain text, one for each field
  std::vector<LogColumn> columns;    // of the tables in plain text
  uint64_t column_count = 0;
};

struct Explanation {
  std::string run;
  std::string benchmark;
  std::string mode;
  std::string variant;
  std::optional<std::string> failure;
  std::vector<ExplainedOutput> outputs;
};

// Unless `whole`, long lines are cut and the middle of a long stretch of lines that all fared alike
// is left out. Throws BadOutput if the output is past a limit.
ExplainedOutput explain_output(const std::string& name, const OpenOutput& open,
                               const Reading& reading, bool whole,
                               const std::vector<std::string>& named_fields = {});

}  // namespace assay
