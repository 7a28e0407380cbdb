// What a comma in a number means. This is the one place that knows, for cells of CSV, timers,
// expected values, logs and `suggest`.
#pragma once

#include <string>
#include <string_view>

#include "compare/numbers/token.h"

namespace assay {

enum class Comma {
  kNone,     // the text has no comma, or is no number with one: "1,2,3"
  kGroups,   // "1,234,567" and "1,234.5"
  kDecimal,  // "2,5", "0,125" and "1.234,5"
  kEither,   // "1,234"
};

// What the commas mean if all of `text` is taken as one number.
Comma comma_in(std::string_view text);

// The number as C would print it, if its comma means that. kEither counts as kGroups.
std::string with_decimal_point(std::string_view number, Comma comma);

// The number with commas that `text` starts with, such as "0,25" of "0,25ms". Empty if there is
// none.
std::string_view leading_comma_number(std::string_view text);

// Whether `whole` is digits in threes after the first few, with `mark` between them: "12.345.678".
bool is_grouped(std::string_view whole, char mark);

// In a log, "3,05" may be one number or two. It is read as two, which is safe unless that would
// make unequal decimals look equal. This tells whether two numbers, each a part of its line, differ
// in such a way: "3,05" and "3,5", "-0,5" and "0,5", or "1,0e+05" and "1,0e+07".
bool differ_as_comma_decimals(std::string_view expected_line, const Token& expected,
                              std::string_view actual_line, const Token& actual);

}  // namespace assay
