// The words, numbers and marks of a line. This is the one definition of what a number is.
#pragma once

#include <cstddef>
#include <string_view>

namespace assay {

struct Token {
  enum class Kind { kEnd, kWord, kMark, kInteger, kFloat };

  Kind kind = Kind::kEnd;
  std::string_view text;
  double value = 0;  // of a number; infinite for an integer that a double cannot hold

  bool is_number() const { return kind == Kind::kInteger || kind == Kind::kFloat; }
};

// The first token at or after `at`, which moves past it. A blank always ends a token, and what
// follows a blank does not depend on what came before.
Token next_token(std::string_view line, size_t& at);

}  // namespace assay
