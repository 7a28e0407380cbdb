// What a rule looks for in raw lines: `expect.match`, `expect.forbid` and the `timer`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "compare/steps/pattern.h"
#include "model/rule.h"

namespace assay {

// Looks through all the outputs of one run.
class ExpectationCheck {
 public:
  explicit ExpectationCheck(const Expectations& expect);

  // Whether another output could still change the answer.
  bool needs_more() const { return !forbidden_line_ && (!forbidden_.empty() || any_unmatched()); }

  void look_at(const std::string& output, ByteSource& source);

  // "printed a forbidden line …", "printed no line that matches …".
  std::optional<std::string> broken() const;

 private:
  bool any_unmatched() const;

  std::vector<std::optional<Pattern>> unmatched_;
  std::vector<Pattern> forbidden_;
  std::optional<std::string> forbidden_line_;
};

struct TimerReading {
  uint64_t matches = 0;
  double sum = 0;         // in the timer's own unit
  double resolution = 0;  // one unit in the last place that was printed, summed likewise
};

// Adds the matches in one stream. Throws BadOutput if one is not a number, 0 or more.
void read_timer(ByteSource& source, const Timer& timer, TimerReading& reading);

}  // namespace assay
