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

TEST(Survey, NamesTheStepWhoseScopeOpenedAgainAndStayedOpen) {
  const Reading reading = {.steps = {{.pattern = ".", .scope = {"^timers", "^end"}}}};
  EXPECT_EQ(surveyed("1\ntimers\nend\ntimers\n2\n", reading).reopened_scope, 0);
  EXPECT_EQ(surveyed("1\ntimers\nend\ntimers\nend\n", reading).reopened_scope, std::nullopt);
  EXPECT_EQ(surveyed("1\ntimers\n2\n", reading).reopened_scope, std::nullopt);
}

TEST(Survey, AnInfinityIsAnOverflowAndNoNumber) {
  const Survey survey = surveyed("info 2\nenergy -Infinity\n");
  EXPECT_EQ(survey.overflow, "line 2: energy -Infinity");
  EXPECT_EQ(survey.numbers, 1);
  EXPECT_TRUE(survey.only_integers);
}

TEST(Survey, InfAsALabelIsNoOverflow) {
  EXPECT_EQ(surveyed("obj = 1.5 inf = 2.5\n").overflow, std::nullopt);
  EXPECT_TRUE(surveyed("obj = 1.5 inf = inf\n").overflow);
  EXPECT_TRUE(surveyed("=== total inf ===\n").overflow);
}

TEST(Survey, AsterisksAreAnOverflowOnlyInANumbersPlace) {
  for (const char* line :
       {"energy = ********", "n=***", "  12  1.5********  2.5", "********  1.5  2.5", "1 *** 2.5",
        "total energy   ********** eV", "*** energy: ******** ***", "3 ******************"}) {
    EXPECT_TRUE(surveyed(line).overflow) << line;
  }
  for (const char* line :
       {"*****", "*** sum 1.5 ***", "***** 1.5 *****", "# ********", "***** Results: *****",
        "x 0.001 ***", "===*****===", "**** step 3", "2**10", "a ***** b c ***** d e",
        "/***** 1 *****/", "step 1 ****************************************"}) {
    EXPECT_EQ(surveyed(line).overflow, std::nullopt) << line;
  }
}

TEST(Survey, AChecksumCountsAsOneInteger) {
  const Survey survey = surveyed("crc E98A3EC8 0xe98a3ec8 12345e78 E98A3EC checksum\n");
  EXPECT_EQ(survey.numbers, 3);
  EXPECT_TRUE(survey.only_integers);
}

TEST(Survey, SaysWhenTheStepsLeftNothingOfSomething) {
  EXPECT_TRUE(surveyed("a 1\n\n", dropping("a")).emptied);
  EXPECT_TRUE(surveyed("a 1\n", {.steps = {{StepKind::kMask, ".+"}}}).emptied);
  EXPECT_FALSE(surveyed(" \n", dropping(" ")).emptied);
  EXPECT_FALSE(surveyed("a\nb\n", dropping("a")).emptied);
}

}  // namespace
}  // namespace assay::testing
