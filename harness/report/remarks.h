// What a report says about a result beside its verdict. Every format takes these lists, so none can
// leave out a pin or a tolerance that another shows.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// How a result stands, from worst to best. Formats choose their colours and their order by it.
enum class Standing { kFailed, kDrifted, kExcused, kSkipped, kPassed };
constexpr auto names_of(Standing) {
  return names("failed", "drifted", "excused", "skipped", "passed");
}

Standing standing_of(Verdict verdict, int status);
Standing standing_of(const Result& result);

// Whether it failed or drifted.
bool needs_evidence(const Result& result);

enum class RemarkKind { kFact, kWarning, kPin, kTolerance, kCommand };

// Printable and bounded. Only a command may span lines, since joining them would change it.
struct Remark {
  std::string label;
  std::string text;
  RemarkKind kind = RemarkKind::kFact;
};

// Who moved, and what changed.
std::vector<Remark> blame_for(const Result& result);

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
