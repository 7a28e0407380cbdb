#include "compare/survey.h"

#include "compare/comparing.h"

namespace assay::testing {
namespace {

Survey surveyed(const std::string& text, const Reading& reading = {}) {
  StringSource source(text);
  return survey_output(source, reading, 10);
}

TEST(Survey, CountsOnlyNumbersThatTheStepsLeave) {
  const Survey survey = surveyed("timer: 1.5\nx86 v1.2 threads 4\n", dropping("^timer"));
  EXPECT_EQ(survey.numbers, 1);
  EXPECT_TRUE(survey.only_integers);
  EXPECT_THAT(survey.lines_touched, ::testing::ElementsAre(1));
  EXPECT_FALSE(surveyed("4 1.5").only_integers);
}

TEST(Survey, FindsNanLongAfterItHasEnoughNumbers) {
  const std::string rows = replace_all(std::string(100'000, 'x'), "x", "1 2\n");
  EXPECT_EQ(surveyed(rows + "sum=-NaN\n").nan, "line 100001: sum=-NaN");
}

TEST(Survey, AWordOrADroppedLineIsNoNan) {
  EXPECT_EQ(surveyed("3 nanoseconds banana\nrate nan\n", dropping("^rate")).nan, std::nullopt);
}

TEST(Survey, NamesTheStepWhoseScopeNeverClosed) {
  const Reading reading = {
      .steps = {{.pattern = "x"}, {.pattern = ".", .scope = {"^timers", "^end"}}}};
  EXPECT_EQ(surveyed("1\ntimers\n2\n", reading).unclosed_scope, 1);
  EXPECT_EQ(surveyed("1\ntimers\nend\ntimers\n", reading).unclosed_scope, std::nullopt);
  EXPECT_EQ(surveyed("1\n", reading).unclosed_scope, std::nullopt);
}

}  // namespace
}  // namespace assay::testing
