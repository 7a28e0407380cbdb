// What each step hid, as places in the lines that the program printed.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "compare/options.h"

namespace assay {

struct MaskedPart {
  Span span;  // with the blanks on both sides
  size_t step = 0;
};

struct LineTrace {
  std::vector<MaskedPart> masked;  // from left to right, with no overlap
  std::optional<size_t> dropped_by;
};

struct StepTrace {
  std::map<uint64_t, LineTrace> lines;  // only those that were masked or dropped, by number
  std::vector<uint64_t> lines_touched;  // for each step, how many lines it touched
  std::vector<size_t> unclosed;         // the steps whose `until` never matched
};

// Traces a plain text. A `join` changes which lines there are, so `lines` covers only the steps
// from `first` to the next `join`, and refers to the lines as the steps before `first` left them.
// The other fields cover all steps. Throws BadOutput past a limit.
StepTrace trace_steps(ByteSource& source, const Reading& reading, size_t first = 0);

// Visits each line as the steps before `first` leave it, which is the readable text to which a
// trace's spans refer.
void for_each_traced_line(ByteSource& source, const Reading& reading, size_t first,
                          const std::function<void(uint64_t, std::string_view)>& visit);

}  // namespace assay
