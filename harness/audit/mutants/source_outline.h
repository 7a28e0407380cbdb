// As much of a file's structure as planting faults needs. It is a guess made without a compiler;
// where it is wrong, the mutant does not build and counts for nothing.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "audit/mutants/source_tokens.h"

namespace assay {

struct TokenRole {
  std::string_view function;  // the function whose body holds the token; empty outside any
  bool is_binary = false;     // an operator between two values, not part of a type
  bool in_loop_condition = false;
  // If it starts an assignment or a call, the index of the `;`.
  std::optional<size_t> statement_end;
};

// One role for each token.
std::vector<TokenRole> outline_of(const std::vector<SourceToken>& tokens);

}  // namespace assay
