#include "compare/comparing.h"

namespace assay::testing {
namespace {

// With each mark in brackets.
std::vector<std::string> diff_lines(const Comparison& comparison) {
  std::vector<std::string> lines;
  for (const DiffLine& line : comparison.diff) {
    std::string text = line.text;
    for (auto mark = line.marks.rbegin(); mark != line.marks.rend(); ++mark) {
      text.insert(mark->end, "]").insert(mark->begin, "[");
    }
    lines.push_back(fmt::format("{}{} {}", name_of(line.sign), line.line, text));
  }
  return lines;
}

std::string numbered_rows(const std::string& word, int count) {
  std::string text;
  for (int row = 1; row <= count; ++row) text += fmt::format("{} {}\n", word, row);
  return text;
}

TEST(Diff, ShowsTwoLinesOfContextAndMarksTheTokens) {
  EXPECT_THAT(
      diff_lines(compared("a\nb\nc\nx=1.0 y=2\nd\ne\nf\n", "a\nb\nc\nx=1.5 y=2\nd\ne\nf\n")),
      ::testing::ElementsAre(" 2 b", " 3 c", "-4 x=[1.0] y=2", "+4 x=[1.5] y=2", " 5 d", " 6 e"));
}

TEST(Diff, RealignsAfterAnInsertedLine) {
  const std::string rows = numbered_rows("row", 100);
  EXPECT_THAT(diff_lines(compared(rows, "warning\n" + rows)),
              ::testing::ElementsAre("+1 warning", " 1 row 1", " 2 row 2"));
}

TEST(Diff, ShowsWhatTheToleranceAcceptsAsContext) {
  EXPECT_THAT(diff_lines(compared("1.0\n5.0\n", "1.01\n6.0\n", tolerance(0.1))),
              ::testing::ElementsAre(" 1 1.0", "-2 [5.0]", "+2 [6.0]"));
}

TEST(Diff, StaysSmallWhenEverythingDiffers) {
  const Comparison result = compared(numbered_rows("left", 5000), numbered_rows("right", 5001));
  EXPECT_EQ(result.diff.size(), 10);
}

TEST(Diff, HoldsNothingThatCouldSteerATerminal) {
  EXPECT_EQ(compared("a", "\x1b[2J\xff").diff.back().text, "\\x1b[2J\\xff");
}

}  // namespace
}  // namespace assay::testing
