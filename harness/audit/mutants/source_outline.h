// As much of a file's structure as planting faults needs. It is a guess made without a compiler;
// where it is wrong, the mutant does not build and counts for nothing.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "audit/mutants/source_tokens.h"

namespace assay {

struct TokenRole {
  std::string_view function;  // whose body it is in; empty outside any
  bool is_binary = false;     // an operator between two values, not part of a type
  bool in_loop_condition = false;
  std::optional<size_t> statement_end;  // the `;`, if it starts an assignment or a call
};

// One for each token.
std::vector<TokenRole> outline_of(const std::vector<SourceToken>& tokens);

}  // namespace assay
