// What every reader of JSON must do around the library's parser.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

#include "base/error.h"

namespace assay {

// The message is a clause without a subject: "not valid JSON: …" or "nested more than …".
class BadJson : public Error {
 public:
  BadJson(const std::string& clause, std::string_view text, size_t offset);

  int line() const { return line_; }  // in the text, from 1

 private:
  int line_;
};

// Call this before the parser. It throws BadJson for two things that the parser lets pass: a NUL,
// which it takes for the end of the text, and nesting so deep that copying the value would overflow
// the stack.
void guard_json(std::string_view text, int deepest);

// Throws the parser's `error` as a BadJson. The parser had read `bytes_read` of the text.
[[noreturn]] void refuse_json(std::string_view text, size_t bytes_read,
                              const std::exception& error);

}  // namespace assay
