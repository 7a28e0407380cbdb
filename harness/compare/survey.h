// What one output shows once it is normalized, whatever it is compared with.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/numbers/token.h"
#include "compare/options.h"

namespace assay {

struct Survey {
  uint64_t numbers = 0;  // counted only until there are enough, and without infinities
  bool only_integers = true;
  std::optional<std::string> nan;        // where the first is: "line 3: sum -nan"
  std::vector<uint64_t> lines_touched;   // by each step
  std::optional<size_t> unclosed_scope;  // the step whose `until` never matched
  std::optional<size_t> reopened_scope;  // the step whose scope closed, opened again, and stayed so
  std::optional<std::string> overflow;   // where the first infinity or field of asterisks is
  bool emptied = false;                  // it had content, and the steps removed all of it
};

// Throws BadOutput if the output is past a limit or not in its format.
Survey survey_output(ByteSource& source, const Reading& reading, uint64_t enough_numbers);

// Counts the token in `survey.numbers` if it is a checksum, or a number other than an infinity.
void count_token(const Token& token, Survey& survey);

}  // namespace assay
