#include "compare/comparing.h"
#include "compare/input.h"

namespace assay::testing {
namespace {

// Rows that have only floats, and all move by `noise`.
std::string float_rows(int from, int to, double noise) {
  std::string text;
  for (int i = from; i < to; ++i)
    text += fmt::format("{:.9f} {:.9f}\n", (1 + 0.01 * i) * (1 + noise), 2.5 * (1 + noise));
  return text;
}

TEST(Realigning, FindsThePartnersThoughEveryNumberMoved) {
  const std::string expected = float_rows(0, 600, 0);
  for (const std::string& actual :
       {float_rows(0, 20, 1e-7) + float_rows(21, 600, 1e-7),
        float_rows(0, 20, 1e-7) + float_rows(220, 600, 1e-7),
        float_rows(0, 9, 1e-7) + "a\nb\n" + float_rows(9, 300, 1e-7) + float_rows(303, 600, 1e-7),
        "note\n" + float_rows(0, 600, 1e-7)}) {
    const Comparison result = compared(expected, actual, tolerance(0, 1e-6));
    EXPECT_EQ(result.difference, Difference::kStructure);
    EXPECT_EQ(result.numbers.failing, 0);
    EXPECT_GT(result.numbers.differing, 790);
  }
}

TEST(Realigning, StillShowsARealErrorAndOnlyTheInsertedLineInTheDiff) {
  const Comparison result = compared(float_rows(0, 100, 0),
                                     float_rows(0, 5, 1e-7) + "note\n" + float_rows(5, 70, 1e-7) +
                                         float_rows(70, 71, 0.4) + float_rows(71, 100, 1e-7),
                                     tolerance(0, 1e-6));
  EXPECT_EQ(result.numbers.failing, 2);
  EXPECT_EQ(std::tuple(result.worst->expected_line, result.worst->actual_line), std::tuple(71, 72));
  EXPECT_EQ(std::ranges::count(result.diff, DiffSign::kAdded, &DiffLine::sign), 1);
  EXPECT_EQ(std::ranges::count(result.diff, DiffSign::kRemoved, &DiffLine::sign), 0);
}

TEST(Realigning, AChangedLineAmongEqualOnesIsNotTakenForAnInsertedOne) {
  const std::string rows = replace_all(std::string(20, 'x'), "x", "1.0\n");
  EXPECT_EQ(compared(rows + "1.0\n" + rows, rows + "1.4\n" + rows + "end\n").numbers.differing, 1);
}

TEST(Realigning, ALongPipeGivesNoFiguresRatherThanWrongOnes) {
  const std::string tail = std::string(Input::kRemembered, 'x') + "\n";
  PipeSource expected("1.0\n2.0\n" + tail);
  PipeSource actual("2.0\n" + tail);
  const Comparison result = conclude({compare_output("out", expected, actual, {}, {}, {})}, {});
  EXPECT_EQ(result.difference, Difference::kStructure);
  EXPECT_EQ(result.numbers.differing, 0);
  EXPECT_THAT(result.note, ::testing::HasSubstr("pipe"));
}

}  // namespace
}  // namespace assay::testing
