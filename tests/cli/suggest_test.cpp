#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// `tick` prints a number that differs on every call.
class SuggestCommand : public Sandbox {
 protected:
  SuggestCommand() {
    write("rules/suite.yaml",
          "reference: a\ncandidates: [b]\nvariants:\n  a: {env: {SUM: '1.5'}}\n"
          "  b: {env: {SUM: '2.5'}}\n");
    write("benchmarks/bench/tick", "echo >> $ASSAY_PROJECT/ticks; wc -l < $ASSAY_PROJECT/ticks\n");
  }
};

TEST_F(SuggestCommand, WritesStepsThatHideTheTimerAndNotTheCandidate) {
  const std::string rule = "# mine\r\nrun: echo sum $SUM took $(sh tick) ms  # too\r\n";
  write("rules/bench.yaml", rule);
  const Outcome outcome = assay("suggest bench --write --json -");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["written"], "rules/bench.yaml");
  EXPECT_EQ(outcome.json()["modes"][0]["timer"]["unit"], "ms");
  EXPECT_TRUE(read("rules/bench.yaml").starts_with(rule + "normalize:\r\n  - mask: "));
  const auto result = assay("run --json -").json()["results"][0];
  EXPECT_EQ(result["verdict"], "mismatch");
  EXPECT_EQ(result["current"]["differing"], 1);
}

TEST_F(SuggestCommand, GivesEachModeItsOwnStepsAndRespectsATolerance) {
  write("rules/bench.yaml", R"(modes:
  log:
    run: echo 1.5; echo elapsed $(sh tick) s > run.1.log
    outputs: [stdout, 'run.*.log']
  rough:
    run: echo sum 1.000$(sh tick); echo took $(sh tick) ms
    current: {policy: tolerance, abs: 0.01, why: threads}
)");
  const Outcome outcome = assay("suggest bench --write");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("modes:\n  log:\n    normalize:\n"));
  EXPECT_THAT(read("rules/bench.yaml"), HasSubstr("in: 'run.*.log'"));
  EXPECT_EQ(assay("run --json -").json()["summary"]["no-baseline"], 2);
}

TEST_F(SuggestCommand, WritesTheSafeStepsWhenAnArrayMoves) {
  const std::string rule =
      "run: echo took $(sh tick) ms; sh tick > out\noutputs: [stdout, {file: out, format: "
      "bytes}]\n";
  write("rules/bench.yaml", rule);
  const Outcome outcome = assay("suggest bench --write");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("#   out: "));
  EXPECT_TRUE(read("rules/bench.yaml").starts_with(rule + "normalize:\n  - mask: '^took"));
}

TEST_F(SuggestCommand, FromSavedOutputsPrintsARuleThatCompareReads) {
  write("a", "time: 0.51\nsum 7\n");
  write("b", "time: 0.62\nsum 7\n");
  write("c", "time: 0.73\nsum 8\n");
  ASSERT_EQ(shell("rm -r rules; assay suggest --from a <(cat b) > rule.yaml").status, 0);
  EXPECT_EQ(assay("compare a b --rule rule.yaml").status, 0);
  EXPECT_EQ(assay("compare a c --rule rule.yaml").status, 1);
  const Outcome moved = assay("suggest --from a b c");
  EXPECT_EQ(moved.status, 1);
  EXPECT_THAT(moved.out, HasSubstr("sum 8"));
  EXPECT_THAT(moved.out, HasSubstr("mask: '^time"));
  EXPECT_THAT(moved.out, Not(HasSubstr("mask: '^sum")));
}

TEST_F(SuggestCommand, TheClockFindsTimersAndDatesUnderAnyLabel) {
  write("benchmarks/bench/p.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
int main(void) {
  const char* days[] = {"Sonntag", "Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag"};
  const time_t start = time(0), shown = start + atoi(getenv("LATER")) * 86400L;
  const struct tm* day = localtime(&shown);
  printf("%s, %d.%d.%02d\n", days[day->tm_wday], day->tm_mday, day->tm_mon + 1, day->tm_year % 100);
  struct timeval a, b;
  struct rusage used;
  struct tms ticks;
  gettimeofday(&a, 0);
  const clock_t first = times(&ticks), cpu = clock();
  getrusage(RUSAGE_SELF, &used);
  gettimeofday(&b, 0);
  const int slow = atoi(getenv("LATER"));
  printf("a %ld b %ld c %ld d %ld e %ld\n", time(0) - start + slow, (long)(times(&ticks) - first) + slow,
         (long)(clock() - cpu), (long)used.ru_utime.tv_sec + slow,
         (b.tv_sec - a.tv_sec) * 1000000 + b.tv_usec - a.tv_usec);
  printf("elapsed time %s s\n", getenv("SUM"));
})");
  write("rules/suite.yaml", R"(reference: a
candidates: [later, wrong]
variants:
  a: {env: {SUM: '1.5', LATER: '0'}, launcher: env}
  later: {env: {SUM: '1.5', LATER: '41'}}
  wrong: {env: {SUM: '2.5', LATER: '0'}}
)");
  write("rules/bench.yaml", "build: cc p.c -o p\nrun: ./p\n");
  const Outcome outcome = assay("suggest bench --write");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("it follows the clock"));
  const auto results = assay("run --json -").json()["results"];
  EXPECT_EQ(results[0]["verdict"], "no-baseline") << outcome.out;
  EXPECT_EQ(results[1]["verdict"], "mismatch") << outcome.out;
  const Outcome audit = assay("audit bench");
  EXPECT_EQ(audit.status, 0) << audit.out;
}

TEST_F(SuggestCommand, DropsAFieldThatFollowsTheClockOnlyInTheModesWhereItDoes) {
  write("benchmarks/bench/p.c", R"(#include <stdio.h>
#include <time.h>
int main(int argc, char** argv) {
  const clock_t start = clock();
  const double took = argc > 1 ? 2.5 : (clock() - start) * 1e-6;
  printf("{\"sum\": 1.5, \"Dauer\": %.2f}\n", took);
})");
  write("rules/bench.yaml",
        "build: cc p.c -o p\noutputs: [{file: stdout, format: json}]\n"
        "modes:\n  one: {run: ./p}\n  two: {run: ./p}\n  fixed: {run: ./p 1}\n");
  const Outcome outcome = assay("suggest bench");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              HasSubstr("normalize: []\nmodes:\n  one:\n    normalize:\n      - drop_field: "));
  EXPECT_THAT(outcome.out, HasSubstr("it follows the clock"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("fixed")));
}

TEST_F(SuggestCommand, DropsTheDatesOfANetcdfFileAndNamesWhatElseMoves) {
  SKIP_UNLESS("command -v ncgen", "netcdf-bin is missing");
  write("benchmarks/bench/make", R"sh(ncgen -o out.nc <<END
netcdf out {
variables:
  double time; int started; double sum;
  :history = "$(date): make -n 2\n$(date): prepare";
  :created = "$(date +%F)";
  :comment = "converged on $(date)";
data:
  time = $(sh tick).5; started = $(date +%s); sum = 1.5;
}
END
)sh");
  write("rules/bench.yaml", "run: sh make\noutputs: [out.nc]\n");
  const Outcome outcome = assay("suggest bench --json -");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const auto found = outcome.json()["modes"][0];
  std::vector<std::string> dropped;
  for (const auto& step : found["steps"]) dropped.push_back(step["drop_field"]);
  EXPECT_THAT(dropped, ::testing::UnorderedElementsAre("@history", "@created", "started"));
  for (const char* part : {"'time'", "'@comment'", "'drop_field'"})
    EXPECT_THAT(found["unexplained"].dump(), HasSubstr(part));
}

TEST_F(SuggestCommand, WritesAStepOnceUnlessItWouldReachAnotherOutput) {
  const std::string run = "run: echo time 0.$(sh tick) | tee log; echo time 1.23456 > still\n";
  write("rules/bench.yaml", run + "outputs: [stdout, log]\n");
  const auto once = assay("suggest bench --json -").json()["modes"][0]["steps"];
  ASSERT_EQ(once.size(), 1U) << once;
  EXPECT_FALSE(once[0].contains("in"));
  write("rules/bench.yaml", run + "outputs: [stdout, log, still]\n");
  EXPECT_EQ(assay("suggest bench --json -").json()["modes"][0]["steps"].size(), 2U);
}

TEST_F(SuggestCommand, ASortReachesNoOutputThatIsInOrder) {
  write("rules/bench.yaml", R"(run: |
  seq -f 'thread %g done, sum = 1.5' 9 > ordered
  shuf ordered | tee log
outputs: [stdout, log, ordered]
)");
  const auto steps = assay("suggest bench --json -").json()["modes"][0]["steps"];
  ASSERT_EQ(steps.size(), 2U) << steps;
  for (const auto& step : steps) EXPECT_TRUE(step.contains("sort") && step.contains("in")) << step;
}

TEST_F(SuggestCommand, NeedsNoLibraryForAFileThatHoldsStill) {
  write("rules/bench.yaml", R"(run: echo time 0.$(sh tick); printf 'CDF\001 and so on' > a.nc
outputs: [stdout, a.nc]
)");
  shell(
      "a=$(command -v assay); mkdir -p own/lib/assay; cp \"$a\" own/; cp "
      "\"${a%/*}\"/lib/assay/*.so own/lib/assay");
  const Outcome outcome = shell("own/assay suggest bench");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("mask"));
}

TEST_F(SuggestCommand, FallsBackToRealRunsWhenTheProgramWaitsForTheClock) {
  write("rules/bench.yaml",
        "run: until [ $(date +%Y) -gt 2020 ]; do sleep 1; done; echo 7 took $(sh tick) ms\n");
  const Outcome outcome = assay("suggest bench");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("only real runs"));
  EXPECT_THAT(outcome.out, HasSubstr("mask: "));
}

TEST_F(SuggestCommand, CasesShareOneBuildAndTheStepsThatHarmNone) {
  write("rules/bench.yaml", R"(each: {N: [1, 2, 3]}
build: echo >> $ASSAY_PROJECT/builds
run: |
  test ! -e left; touch left
  echo sum $N took $(sh tick) ms
  echo time $(if [ $N = 1 ]; then sh tick; else echo 1.23456; fi)
)");
  const Outcome outcome = assay("suggest bench --write");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_EQ(read("builds"), "\n");
  EXPECT_THAT(read("rules/bench.yaml"),
              ::testing::ContainsRegex("\nnormalize:\n  - mask: '.sum[^\n]*\n[^\n]*\ncases:\n  "
                                       "'?1'?:\n    normalize:\n      - mask: '.time"));
  EXPECT_THAT(assay("suggest bench").err, HasSubstr("needs no further step"));
}

TEST_F(SuggestCommand, StepsForOneCaseReachNoOther) {
  write("rules/bench.yaml", "each: {N: [x, z]}\nrun: echo $N 5 took $(sh tick) ms\n");
  EXPECT_THAT(assay("suggest bench/x").out,
              HasSubstr("normalize: []\ncases:\n  x:\n    normalize:\n"));
  EXPECT_THAT(assay("suggest bench/x --write").err,
              HasSubstr("all of its cases, give suggest the name bench)"));
}

TEST_F(SuggestCommand, StepsForACaseSpareTheCasesThatItsNameMatchesAsAGroupOrAGlob) {
  write("rules/bench.yaml", R"yaml(each:
  - {name: x, N: 1}
  - {name: x/y, N: 2}
  - {name: 'q*', N: 1}
  - {name: qq, N: 2}
run: if [ $N = 1 ]; then echo sum 7 took $(sh tick) ms; else echo sum 7 took $SUM ms; fi
)yaml");
  for (const std::string name : {"bench/x", "'bench/q*'"})
    ASSERT_EQ(assay("suggest " + name + " --write").status, 0) << name;
  const auto summary = assay("run --json -").json()["summary"];
  EXPECT_EQ(summary["no-baseline"], 2) << read("rules/bench.yaml");
  EXPECT_EQ(summary["mismatch"], 2) << read("rules/bench.yaml");
}

TEST_F(SuggestCommand, DoesNotReplaceTheCasesOfTheDefaults) {
  write("rules/suite.yaml",
        "reference: a\nvariants: {a: {}}\ndefaults: {cases: {z: {expect: {forbid: WRONG}}}}\n");
  const std::string rule = "each: {N: [x, z]}\nrun: echo $N 5 took $(sh tick) ms\n";
  write("rules/bench.yaml", rule);
  const Outcome outcome = assay("suggest bench/x --write");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("no place in it"));
  EXPECT_EQ(read("rules/bench.yaml"), rule);
}

TEST_F(SuggestCommand, SaysWhyItCannotWork) {
  write("rules/bench.yaml", "run: echo broken >&2; exit 3\n");
  write("rules/fast.yaml", "run: echo 1\npurpose: performance\n");
  write("a", "1\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "name one benchmark"},        {"bench", "broken"},
      {"fast", "no correctness mode"},   {"'*'", "name one"},
      {"--from a", "two or more"},       {"--from a missing", "missing"},
      {"--from a a --write", "--write"}, {"--from a /dev/zero", "4 MB"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = assay("suggest " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace assay::testing
