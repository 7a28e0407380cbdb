// What a rule looks for in raw lines: `expect.match`, `expect.forbid` and `expect.values`.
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
  explicit ExpectationCheck(const ExpectSpec& expect);

  // Whether another output could still change the answer.
  bool needs_more() const {
    return !forbidden_line_ && (!forbidden_.empty() || any_unmatched() || !values_.empty());
  }

  void look_at(const std::string& output, ByteSource& source);

  // "printed a forbidden line …", "printed no line that matches …".
  std::optional<std::string> broken() const;

  // broken() without the text that the program printed, for a signature. Empty if broken() quotes
  // no such text.
  const std::string& gist() const { return gist_; }

 private:
  struct Value {
    ExpectedValue expected;
    Pattern pattern;
    bool was_found = false;
  };

  bool any_unmatched() const;

  std::vector<std::optional<Pattern>> unmatched_;
  std::vector<Pattern> forbidden_;
  std::optional<std::string> forbidden_line_;
  std::vector<Value> values_;
  std::optional<std::string> wrong_value_;
  std::string gist_;
};

// "stderr:3: …" for the first raw line that matches.
std::optional<std::string> find_line(const Pattern& pattern, const std::string& output,
                                     ByteSource& source);

}  // namespace assay
