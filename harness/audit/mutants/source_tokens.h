// The code in a C, C++ or CUDA file, without its comments and preprocessor lines.
#pragma once

#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

struct SourceToken {
  enum class Kind { kName, kNumber, kLiteral, kOperator };  // a literal is a string or a character

  Kind kind = Kind::kOperator;
  std::string_view text;
  Span span;
  int line = 0;
  bool after_directive = false;  // a preprocessor line stands between it and the token before
};

std::vector<SourceToken> source_tokens(std::string_view source);

}  // namespace assay
