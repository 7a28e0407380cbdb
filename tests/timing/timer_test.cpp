#include "timing/timer.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace assay {
namespace {

double timer_sum(const std::string& printed, bool reads_unit = false) {
  const std::string text = "solve: " + printed + "\n";
  StringSource source(text);
  TimerReading reading;
  read_timer(source,
             {.match = reads_unit ? R"(solve: ([\d.,]+) ?(\S*))" : R"(solve: (\S+))",
              .reads_unit = reads_unit},
             reading);
  return reading.sum;
}

TEST(Timer, ACommaIsDroppedOnlyBetweenGroupsOfThreeDigits) {
  const std::pair<const char*, double> cases[] = {
      {"24,5", 24.5},      {"12,25", 12.25},   {"0,125", 0.125},       {"1234,567", 1234.567},
      {"1,2345", 1.2345},  {"1,234", 1234},    {"1,234.5", 1234.5},    {"12,345,678", 12345678},
      {"1.234,5", 1234.5}, {"1,5e-3", 1.5e-3}, {"1,234e-3", 1.234e-3}, {"3.5,", 3.5},
      {"3,5.", 3.5}};
  for (const auto& [printed, value] : cases) EXPECT_DOUBLE_EQ(timer_sum(printed), value) << printed;
  for (const char* printed : {"1,2,3", "1,23.5", ","}) {
    EXPECT_THROW(timer_sum(printed), BadOutput) << printed;
  }
}

TEST(Timer, ASecondGroupGivesEachReadingItsUnit) {
  const std::pair<const char*, double> cases[] = {{"1.90 s", 1.9},    {"950.00 ms", 0.95},
                                                  {"12µs", 12e-6},    {"2 Minutes.", 120},
                                                  {"7 (nsec)", 7e-9}, {"1 s\nsolve: 500 ms", 1.5}};
  for (const auto& [printed, seconds] : cases) {
    EXPECT_DOUBLE_EQ(timer_sum(printed, true), seconds) << printed;
  }
  for (const char* printed : {"3 MB", "3", "3 m"}) {
    EXPECT_THROW(timer_sum(printed, true), BadOutput) << printed;
  }
}

}  // namespace
}  // namespace assay
