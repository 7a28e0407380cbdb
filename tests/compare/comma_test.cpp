#include "compare/numbers/comma.h"

#include <gtest/gtest.h>

namespace assay::testing {
namespace {

TEST(Commas, AreGroupsOrADecimalMarkOrEither) {
  struct Row {
    const char* text;
    Comma comma;
    const char* plain;
  };
  for (const Row& row : {Row{"1,234,567", Comma::kGroups, "1234567"},
                         {"-1,234.5", Comma::kGroups, "-1234.5"},
                         {"2,5", Comma::kDecimal, "2.5"},
                         {"0,125", Comma::kDecimal, "0.125"},
                         {"1234,567", Comma::kDecimal, "1234.567"},
                         {"-1,5e-03", Comma::kDecimal, "-1.5e-03"},
                         {"1.234.567,5", Comma::kDecimal, "1234567.5"},
                         {"1,234", Comma::kEither, "1234"},
                         {"1.5", Comma::kNone, "1.5"},
                         {"1,2,3", Comma::kNone, "1,2,3"},
                         {"1.5,2.5", Comma::kNone, "1.5,2.5"},
                         {"3,0.5", Comma::kNone, "3,0.5"},
                         {"1,234.5,6", Comma::kNone, "1,234.5,6"},
                         {"1.234,5.6", Comma::kNone, "1.234,5.6"},
                         {"5,", Comma::kNone, "5,"},
                         {"a,5", Comma::kNone, "a,5"}}) {
    EXPECT_EQ(comma_in(row.text), row.comma) << row.text;
    EXPECT_EQ(with_decimal_point(row.text, row.comma), row.plain);
  }
}

TEST(Commas, ANumberThatHasThemEndsBeforeItsUnitOrTheSentencesPunctuation) {
  EXPECT_EQ(leading_comma_number("0,25ms"), "0,25");
  EXPECT_EQ(leading_comma_number("-1,5e-03, and"), "-1,5e-03");
  EXPECT_EQ(leading_comma_number("1,234,567."), "1,234,567");
  for (const char* text : {"5, 6", "1,2,3", "2.5", "x", ""})
    EXPECT_EQ(leading_comma_number(text), "") << text;
}

}  // namespace
}  // namespace assay::testing
