// The words, numbers and marks of a line. This is the one definition of what a number is.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace assay {

struct Token {
  enum class Kind { kEnd, kWord, kMark, kInteger, kFloat };

  Kind kind = Kind::kEnd;
  std::string_view text;
  double value = 0;  // of a number; infinite for an integer that a double cannot hold

  bool is_number() const { return kind == Kind::kInteger || kind == Kind::kFloat; }
};

inline bool is_infinity(const Token& token) {
  return token.kind == Token::Kind::kFloat && std::isinf(token.value);
}

// The first token at or after `at`, which moves past it.
Token next_token(std::string_view line, size_t& at);

// The token for all of `text`, if that is one number. Otherwise it is a word.
Token as_one_number(std::string_view text);

uint64_t count_numbers_in(std::string_view text);

// The last offset up to `offset` from which next_token() gives the same tokens as it does from the
// start of the line. That is after a blank, and not inside what may be an imaginary part such as "-
// 2.0 i".
size_t token_boundary_before(std::string_view line, size_t offset);

}  // namespace assay
