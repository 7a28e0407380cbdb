// In a log, "3,05" may be one number or two. It is read as two, which is safe unless that would
// make unequal decimals look equal.
#pragma once

#include <string_view>

#include "compare/numbers/token.h"

namespace assay {

// Whether two numbers, each a part of its line, differ in a way that only a decimal comma gives a
// meaning: "3,05" and "3,5", "-0,5" and "0,5", or "1,0e+05" and "1,0e+07".
bool differ_as_comma_decimals(std::string_view expected_line, const Token& expected,
                              std::string_view actual_line, const Token& actual);

}  // namespace assay
