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
  std::vector<MaskedPart> masked;  // in order, and apart
  std::optional<size_t> dropped_by;
};

struct StepTrace {
  std::map<uint64_t, LineTrace> lines;  // only those that were masked or dropped, by number
  std::vector<uint64_t> lines_touched;  // by each step
  std::vector<size_t> unclosed;         // the steps whose `until` never matched
};

// For plain text. A step after `join` sees no printed line, so only its count is kept. Throws
// BadOutput if the output is past a limit.
StepTrace trace_steps(ByteSource& source, const Reading& reading);

// Visits each line before any step, as the readable text to which a trace's spans refer.
void for_each_printed_line(ByteSource& source, const std::vector<PrivatePath>& paths,
                           const std::function<void(uint64_t, std::string_view)>& visit);

}  // namespace assay
