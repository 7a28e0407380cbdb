#include "judge/expectations.h"

#include "compare/comparing.h"
#include "timing/timer.h"

namespace assay::testing {
namespace {

std::string broken_by(const ExpectSpec& expect, const std::string& out, const std::string& err) {
  ExpectationCheck check(expect);
  StringSource out_source(out);
  StringSource err_source(err);
  check.look_at("stdout", out_source);
  if (check.needs_more()) check.look_at("stderr", err_source);
  return check.broken().value_or("");
}

TimerReading timed(const std::string& text, const Timer& timer) {
  StringSource source(text);
  TimerReading reading;
  read_timer(source, timer, reading);
  return reading;
}

TEST(Expect, EachPatternMustMatchInSomeOutput) {
  const ExpectSpec expect = {.match = {"^PASSED$", "done"}};
  EXPECT_EQ(broken_by(expect, "PASSED\r\n", "done"), "");
  EXPECT_EQ(broken_by(expect, "NOT PASSED\n", "done"), "printed no line that matches '^PASSED$'");
}

TEST(Expect, AForbiddenLineCountsEvenAfterAllHasMatched) {
  const std::string rows = replace_all(std::string(100'000, 'x'), "x", "fine\n");
  EXPECT_EQ(broken_by({.match = {"fine"}, .forbid = {"(?i)error"}}, "fine", rows + "CUDA ERROR 7"),
            "printed a line that matches the forbidden '(?i)error' (stderr:100001: CUDA ERROR 7)");
}

TEST(Timer, SumsEveryMatchAndIgnoresCommasBetweenDigits) {
  const TimerReading reading = timed("t=1,234.5 t=0.25.\nother 9\nt=2\n", {R"(t=([\d.,]+))"});
  EXPECT_EQ(reading.matches, 3);
  EXPECT_EQ(reading.sum, 1236.75);
  EXPECT_DOUBLE_EQ(reading.resolution, 1.11);
}

TEST(Timer, ReadsOnlyWithinItsScope) {
  const Timer timer = {.match = R"(t=(\d))", .scope = {"^solve", "^end"}};
  EXPECT_EQ(timed("t=1\nsolve\nt=2\nend t=3\nt=4\n", timer).sum, 5);
  EXPECT_EQ(timed("t=1\n", timer).matches, 0);
}

TEST(Timer, RefusesWhatIsNotATime) {
  for (const std::string text : {"t=nan", "t=inf", "t=-1.5", "t=1.2.3", "t=1:30", "t=soon",
                                 "t=1e308", "t=6.95e-310", "t="}) {
    EXPECT_THROW(timed(text, {R"(t=(\S*))"}), BadOutput) << text;
  }
}

TEST(Timer, ReadsTheExponentThatItsGroupStopsShortOf) {
  EXPECT_EQ(timed("t=2.5e-01 s\nt=2 each\n", {R"(t=([\d.]+))"}).sum, 2.25);
}

}  // namespace
}  // namespace assay::testing
