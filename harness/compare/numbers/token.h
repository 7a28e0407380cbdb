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

// All of `text` as one number; a word if it is not.
Token whole_number(std::string_view text);

uint64_t count_numbers_in(std::string_view text);

// The last offset up to `offset` at which a token starts or ends whatever follows: after a blank,
// and not inside what may be an imaginary part such as "- 2.0 i".
size_t fresh_start(std::string_view line, size_t offset);

}  // namespace assay
