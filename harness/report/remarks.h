// What a report says about a result beside its verdict. Every format takes these lists, so none can
// leave out a pin or a tolerance that another shows.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "report/grade.h"

namespace assay {

// kNextCommand is the one command that the user should type next.
enum class RemarkKind { kFact, kWarning, kPin, kTolerance, kCommand, kNextCommand };

// A line such as "pinned: bug 123". It is printable and of bounded length. Only a command may span
// lines, since joining them would change it.
struct Remark {
  std::string label;
  std::string text;
  RemarkKind kind = RemarkKind::kFact;
  std::string subject;  // of a warning
};

// Says which side failed or moved, and what changed since the baseline was saved.
std::vector<Remark> blame_for(const Result& result);

// The warning's message and, if the rule allows it, why.
std::string describe_warning(const Warning& warning);

// What qualifies any verdict: warnings, a pin, and the tolerances in use.
std::vector<Remark> caveats_of(const Result& result);

// Where the outputs are, how to make them again, and what to type next.
std::vector<Remark> pointers_for(const Result& result);

// What the expected and the actual side of one of a result's comparisons are called.
struct SideNames {
  const char* expected;
  const char* actual;
};
SideNames sides_of(const Result& result, const Comparison& comparison);

// The last `most` lines of a log, each printable and cut short. Indentation is kept.
std::vector<std::string> last_lines(std::string_view text, size_t most);

}  // namespace assay
