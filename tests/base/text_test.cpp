#include "base/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(Text, AFinalNewlineStartsNoFurtherLine) {
  EXPECT_THAT(split_lines("a\r\n\nb\n"), ::testing::ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines(""), ::testing::IsEmpty());
}

TEST(Text, ReplacingDoesNotLookAtWhatItPutIn) { EXPECT_EQ(replace_all("aba", "a", "aa"), "aabaa"); }

TEST(Text, PrintableEscapesAllThatCouldSteerATerminal) {
  EXPECT_EQ(printable("\x1b[0m\r\x7f\xff"), "\\x1b[0m\\x0d\\x7f\\xff");
  EXPECT_EQ(printable("\u009b\u2028\uffff"), "\\u009b\\u2028\\uffff");
  EXPECT_EQ(printable("größe\t😀\n"), "größe\t😀\n");
}

TEST(Text, OneLineIsCutBetweenCharacters) {
  EXPECT_EQ(one_line(" a\nb "), "a b");
  EXPECT_EQ(one_line("ééé", 3), "é…");
}

TEST(Text, OnlyWordsThatBashWouldChangeAreQuoted) {
  EXPECT_EQ(shell_quote("b+tree/a.out"), "b+tree/a.out");
  EXPECT_EQ(shell_quote(""), "''");
  EXPECT_EQ(shell_quote("it's $HOME"), R"('it'\''s $HOME')");
}

TEST(Text, SizesAndTimesTakeTheNextUnitRatherThanAnExponent) {
  EXPECT_EQ(format_bytes(999), "999 B");
  EXPECT_EQ(format_bytes(999'600), "1 MB");
  EXPECT_EQ(format_bytes(8'000'000'000), "8 GB");
  EXPECT_EQ(format_seconds(0.99996), "1 s");
  EXPECT_EQ(format_seconds(12.1e-6), "12.1 us");
  EXPECT_EQ(format_seconds(3600), "3600 s");
}

TEST(Text, OnlyANearMissGetsASuggestion) {
  const std::vector<std::string> keys = {"normalize", "run", "env"};
  EXPECT_EQ(did_you_mean("Normalise", keys), "; did you mean 'normalize'?");
  EXPECT_EQ(did_you_mean("rnu", keys), "; did you mean 'run'?");
  EXPECT_EQ(did_you_mean("dir", keys), "");
}

TEST(Text, NamesSortByTheirNumbers) {
  const std::vector<std::string> sorted = {
      "", "007", "7", "10", "a", "a-1", "a2", "a2/b", "a10", "a99999999999999999999", "ab"};
  for (size_t i = 0; i < sorted.size(); ++i) {
    for (size_t j = 0; j < sorted.size(); ++j)
      EXPECT_EQ(name_less(sorted[i], sorted[j]), i < j) << sorted[i] << " " << sorted[j];
  }
}

TEST(Text, ColoursGoAndOtherEscapesStay) {
  EXPECT_EQ(without_colours("\x1b[1;31merror\x1b[m\x1b[K: \x1b[2J\x1b[3"), "error: \x1b[2J\x1b[3");
}

}  // namespace
}  // namespace assay
