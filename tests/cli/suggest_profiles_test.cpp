#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class SuggestProfiles : public TwoSides {
 protected:
  Outcome from(const std::string& one, const std::string& other) const {
    write("one", one);
    write("other", other);
    return assay("suggest --from one other");
  }
};

TEST_F(SuggestProfiles, SharesBesideTimesAreNoiseWhateverTheRowsAreCalled) {
  const std::string titles = "Routine       Time     Percentage\n";
  const std::string first = titles +
                            "Timestep    1.0000        25.0\nPdV         2.0000        50.0\nFlux  "
                            "      1.0000        25.0\n";
  EXPECT_EQ(from(first, titles + "Timestep    2.0000        40.0\nPdV         2.5000        "
                                 "50.0\nFlux        0.5000        10.0\n")
                .status,
            0);
  EXPECT_EQ(from(first, titles + "Timestep    2.0000        25.0\nPdV         2.5000        "
                                 "50.0\nFlux        0.5000        71.0\n")
                .status,
            1);
}

TEST_F(SuggestProfiles, AnAddressNeedsNoLabel) {
  EXPECT_EQ(from("Node@0x560357c372a0\nsum 4.5\n", "Node@0x56473d0242a0\nsum 4.5\n").status, 0);
}

TEST_F(SuggestProfiles, NoMaskIsWrittenForLinesThatComeAndGo) {
  const Outcome outcome = from("took 1.5 ms\nsum 4.5\n", "took 1.7 ms\ntook 2.5 ms\nsum 4.5\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, Not(HasSubstr("mask:")));
}

TEST_F(SuggestProfiles, TheExperimentFindsProcessIdsAndTheHostWithoutLabels) {
  SKIP_UNLESS("test $(uname -n) != localhost", "this host has the fake name");
  rule("run: echo \"core.$$ $(uname -n | tr a-z A-Z) gives 4.5\"\n");
  EXPECT_THAT(assay("suggest b --write").out, HasSubstr("process id and host name"));
  EXPECT_EQ(verdicts(), "no-baseline");
}

TEST_F(SuggestProfiles, ADeadlineOnAFakeClockIsNoReasonToWait) {
  write("benchmarks/b/p.c", R"(#include <stdio.h>
#include <time.h>
int main(void) {
  struct timespec first, now;
  clock_gettime(CLOCK_MONOTONIC, &first);
  for (int i = 0; i < 3000000; ++i) clock_gettime(CLOCK_MONOTONIC, &now);
  printf("sum 4.5\n");
  return first.tv_sec < 1 || clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &now, 0);
})");
  rule("build: cc p.c -o p\nrun: ./p\n");
  const Outcome outcome = assay("suggest b");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, Not(HasSubstr("fake clock")));
}

}  // namespace
}  // namespace assay::testing
