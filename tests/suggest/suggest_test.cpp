#include "suggest/suggest.h"

#include <gmock/gmock.h>

#include "suggest/noise/shapes.h"

namespace assay {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// In a log, <a|b> is a in the first run and b in the second; <a~b> is a in both, and b tomorrow.
enum class Day { kFirst, kSecond, kTomorrow };

std::string log_on(Day day, std::string_view log) {
  std::string text;
  for (size_t open = 0; (open = log.find('<')) != std::string_view::npos;) {
    const size_t middle = log.find_first_of("|~", open);
    const size_t close = log.find('>', middle);
    const bool changed = day == Day::kTomorrow || (day == Day::kSecond && log[middle] == '|');
    text.append(log.substr(0, open));
    text.append(changed ? Span{middle + 1, close}.of(log) : Span{open + 1, middle}.of(log));
    log.remove_prefix(close + 1);
  }
  return text.append(log);
}

Suggestion suggest_for(std::string_view log, const std::vector<Step>& existing = {}) {
  return suggest_steps({{"stdout", {log_on(Day::kFirst, log), log_on(Day::kSecond, log)}}},
                       existing);
}

std::vector<std::string> described(const Suggestion& suggestion) {
  std::vector<std::string> steps;
  for (const Step& step : suggestion.plain_steps()) steps.push_back(describe(step));
  return steps;
}

// The steps must hide every marked value, today and tomorrow, and no other digit.
void expect_exactly_the_noise_hidden(const std::string& log) {
  const Suggestion suggestion = suggest_for(log);
  SCOPED_TRACE(log + "\n" + join(described(suggestion), "\n"));
  ASSERT_EQ(suggestion.unexplained_count, 0U) << suggestion.unexplained[0].one;
  const auto normalized = [&](const std::string& text) {
    Lines lines;
    Normalizer(suggestion.plain_steps()).feed(text, true, lines);
    return std::string(lines.text());
  };
  const std::string today = normalized(log_on(Day::kFirst, log));
  EXPECT_EQ(normalized(log_on(Day::kTomorrow, log)), today);
  const auto digits = [](std::string text) {
    std::erase_if(text, [](char c) { return !is_digit(c); });
    return text;
  };
  std::string unmarked = log;
  for (size_t open = 0; (open = unmarked.find('<')) != std::string::npos;) {
    unmarked.erase(open, unmarked.find('>', open) + 1 - open);
  }
  EXPECT_EQ(digits(today), digits(unmarked));
}

TEST(Suggest, HidesWhatALabelOrAUnitCallsAMeasurement) {
  for (const char* log : {
           "Elapsed time = <0.52|10.61> (s)\nFinal Origin Energy = 2.025075e+05\n",
           "energy 41.5 after <12.5|9.25> ms\n",
           "Grind time (us/z/c) = <0.79|0.81> (per dom) ( <0.79|0.81> overall)\n",
           "FOM = <1263.5|1201.1> (z/s)\n",
           "Lookups: 15,000,000\nLookups/s: <1,234,567|987,654>\nVerification checksum: 945990\n",
           "Performance= <1234.5|1200.1> GFlop/s, Time= <0.106|0.109> msec, Size= 131072000 Ops\n",
           "Loop time of <0.52|0.61> on 4 procs for 100 steps with 32000 atoms\n",
           "Performance: <7456.5|7001.2> tau/day, <17.26|16.2> timesteps/s\n",
           "<99.8|97.1>% CPU use with 1 MPI tasks x 1 OpenMP threads\n",
           "Time for 100 iterations: <0.5|0.7>\n",
           "Time to compute the residual: <0.5|0.7> s\nResidual: 1e-9\n",
           "checksum 77 computed in <12|130>ms\n",
           ("Total ticks : <12345|12400>\nIterations/Sec : <16200.89|16129.03>\n"
            "Score 1.0 : <16200.89|16129.03> / <GCC12.2.0 -O2~Clang 14 -O3>\ncrc : 0xe714\n"),
           "ExecutionTime = <0.31|0.33> s  ClockTime = <0~1> s\n",
           "real\t<0m0.003s|1m2.125s>\n",
           "time=<0.5|0.25>,sum=3.5\n",
           "Kernel [s] = <1.5|1.6>\nsolve(s) <0.5|0.6>\n",
           "Elapsed (wall clock) time (h:mm:ss or m:ss): <0:01.52|0:01.61>\n",
           "Timestamp: <1798188954|1798188956>\n",
           "cycles per element: <1.5|1.6>\n<2.5|2.6> cycles/byte\n",
           "<12.5|13.5> billion interactions per second\n",
           "= <12.5|13.5> single-precision GFLOP/s at 20 flops per interaction\n",
           "overhead = <0.52|0.61> microseconds +/- <0.01|0.02>\n",
           "MFLOPS measured : <1234.5|1250.0>\tcpu : <1.5|1.6>\n",
           "setup <0.5|0.6> s (<12.5|13.1>%)\n",
           "kernel: min <1.5|1.6> ms, max <2.5|2.4>\n",
           "buffer at <0x7ffe10a2b3c4|0x55d0c0ffee10> holds 12\n",
           "wrote 5 rows to </tmp/tmp.Ab3dE|/tmp/tmp.Zk8qP>\n",
           "[<2031-05-06 10:11:12|2031-05-06 10:11:14>] step 3 energy 1.5\n",
           "pid <4242|4250>\nMax RSS: <1200|1236> KB\n",
           "filling mesh...<0.00067|0>s, done\nFree RAM <1200|1300> MB\n",
           "MFLOPS(1) = <12.5|13.5>\n",
           "read in <0.001|0.002> CPU sec\nconflicts 1019 (<154957|94870> /sec)\n",
           ("no better solution (<0.00~0.01> seconds)\nlength 0.4 after <0.02~0.1> seconds\n"
            "all: <0.05|0.06> seconds\n"),
           "dur\351e: <5|6> ms\n",
       }) {
    expect_exactly_the_noise_hidden(log);
  }
}

TEST(Suggest, HidesWhatAHeadingCallsAMeasurement) {
  for (const char* log : {
           "Total time:\n<0.25|0.5>\n41.5\n",
           "Time Summary:\n  Total : <0.044|0.085>\n  DOT   : <0.0|0.1>\n"
           "FLOPS Summary:\n  Total : 7.6288e+07\n  DOT   : 4.768e+06\n"
           "MFLOPS Summary:\n  Total : <1723.13|894.15>\n  DOT   : <1374.46|1128.25>\n",
           "Function    Best Rate MB/s  Avg time\nCopy:   <17296.1|9114.5>  <0.000235|0.000170>\n"
           "Add:    <14814.3|21349.6>  <0.000403~0.000404>\n-----\nerror 1.0e-13\n",
           "T/V      N    NB      Time     Gflops\n-------------------------\n"
           "WRC   1000   128      <0.05|0.06>  <1.3e+01|1.2e+01>\n-------\nresidual 0.0051\n",
           "Step Temp TotEng CPU\n0 1.44 -4.61 <0~0.1>\n50 0.75 -4.62 <0.21|0.23>\ndone 1 2 3 4 "
           "5\n",
           "#  Loop   Time(fs)   Total Energy   (us/atom)   # Atoms\n"
           "      0       0.00      -1.166063      <0.0000~0.1>     32000\n"
           "     10      10.00      -1.166059      <2.5116|2.6001>     32000\n",
           "Timings for Rank 0\n   Timer    # Calls    Avg/Call (s)   Total (s)    % Loop\n______\n"
           "total          1      <10.6|10.9>      <10.6|10.9>      <100.5|100.4>\n"
           "  force      101      <0.10~0.11>      <10.1|10.4>      <95.5|95.1>\n",
           "Section |  min time  |  avg time  | %total\n------------------\n"
           "Pair    | <0.39|0.41>       | <0.39|0.41>       | <80.1|80.5>\n"
           "Other   |            | <0.01|0.02>       |  <0.3~0.4>\n\nNeighbors: 1202833\n",
           "Part      Call    Wall time    Largest\n          Count      (s)        sum       %\n"
           "big step    3     <0.003|0.004>       8.5      <57.1|55.0>\n"
           "-----\nTotal       3     <0.004|0.005>       8.5      <99.1|98.0>\n",
           "step energy cpu(s)\n1 9.5 <0.04|0.05>\n2 8.5 <0.08|0.09>\n",
           "size  copy[s]  kernel[s]\n10  <0.04|0.05>  <0.14|0.15>\n",
           "Timing results\n  kernel: <0.512|0.613>\n  pi: 3.14\n",
           "n,seconds,error\n10,<0.5|0.6>,1e-3\n20,<1.5|1.4>,2e-4\n",
           "  SECTION   Time (secs)\n  total   :  <0.5|0.6>  (<100.00|99.0>%)\n",
       }) {
    expect_exactly_the_noise_hidden(log);
  }
}

TEST(Suggest, GuessesWhatWillMoveTomorrow) {
  for (const char* log : {
           " Compile date = <25 Dec 2031~3 Jan 2032>\n Version = 4.1\n",
           "started <Fri Dec  5 06:54:33 UTC 2031~Sat Dec 16 07:00:01 UTC 2031>\n",
           "Time in seconds =    <0.00~10.01>\n",
           "Total time: <2~3> s\n",
           "hostname: <node17~login2.example.org>\nRunning on <node17~b2> with 4 threads\n",
           "Compiler ver = <12.2.0~Clang 14>\nCFLAGS = <-O2 -Werror~-O3>\n",
           "  CC: <'/usr/bin/gcc'~'/usr/bin/clang'>\n  kernel release: <'6.1.0-13'~'6.8.2'>\n",
           "Compile options:\n  CC    = <g++~clang++>\n  C_LIB = <-lm~(none)>\n\nsum = 5\n",
           "starts on <25Dec2031~ 4Feb2032> at <12:21:40~01:00:00>\n",
           "Run date: <Friday~Monday> <2031-12-05~2031-12-08>\n",
           "sum_rows : <0.00~0.01>s CPU <0.00~0.02>s WALL (5 calls)\n",
           "Maximum program size = <18.812~18.9> MB\nTable size = 12 MB\n",
           "Your clock granularity <appears to be 1 microseconds.~is less than one microsecond.>\n",
       }) {
    expect_exactly_the_noise_hidden(log);
    for (const SuggestedStep& step : suggest_for(log).steps) {
      EXPECT_TRUE(step.guess) << log;
      EXPECT_THAT(step.step.why, HasSubstr("guess"));
    }
  }
}

TEST(Suggest, NeverHidesAResultWhetherItMovesOrNot) {
  for (const char* line : {
           "energy = @",
           "Final residual: @",
           "checksum @",
           "simulated time: @ s",
           "time step = @ s",
           "Time step: @ ms",
           "dt = @ ms",
           "error rate: @",
           "convergence rate = @",
           "velocity @ m/s",
           "speed @ km/s",
           "final time = @ s",
           "residual at time @",
           "time = @ fs",
           "@",
           "decay time: @ ns",
           "errors per second: @",
           "time 0.5 error @",
           "mass flow @ kg/s",
           "Timing:\n  energy @",
           "Results and timings\nx @",
           "Total time:\n0.5\n@",
           "CC = @",
           "Step  Energy  Time\n1  @  0.5",
           "host result: @",
           "Elapsed time = @ days",
           "Simulated time:\n@ s",
           "Starting the timer\nitems @",
           "Time:\n  a 0.5\nb @",
           "CPU: @",
           "match(s): @",
           "entropy S = @",
           "period [s] = @",
           "energy 1.5 +/- @",
           "@ cycles",
           "Temperature profile\n0 @",
           "Arrival time\n0 @",
           "Density profile:\n  a @",
           "Wall shear stress: @",
           "Wall thickness: @",
           "Time-averaged lift: @",
           "Matrix bandwidth after reordering = @",
           "Cost per day: @",
           "Performance\n  recall: @",
           "tr[ns] = @",
           "n   tr[ns]   gain\n1   @   7",
           "Part   Drift   RunTime\n               (usec)\n   1   @     0.5",
           "Step   Time    Volume\n       (fs)\n   1   @       7",
       }) {
    const std::string text = std::string(line) + "\n";
    for (const char* still : {"0.00", "2.5"}) {
      const std::string log = replace_all(text, "@", still);
      Lines lines;
      Normalizer(suggest_for(log).plain_steps()).feed(log, true, lines);
      EXPECT_THAT(std::string(lines.text()), HasSubstr(still)) << log;
    }
    const Suggestion moving = suggest_for("took <1|2> s\n\n" + replace_all(text, "@", "<2.5|2.6>"));
    EXPECT_EQ(moving.unexplained_count, 1U) << line;
    Lines lines;
    Normalizer(moving.plain_steps())
        .feed("took 1 s\n\n" + replace_all(text, "@", "2.5"), true, lines);
    EXPECT_THAT(std::string(lines.text()), AllOf(HasSubstr("2.5"), Not(HasSubstr("took 1"))))
        << line;
  }
}

TEST(Suggest, LeavesSettingsAndTheClockOfASimulationAlone) {
  for (const char* log : {
           "Time = 0.1\nTime = 0.2\nTime = 0.3\n",
           "elapsed time 0.5 s\nelapsed time 1.0 s\n",
           "cycle = 1, time = 0.000e+00, dt=1.5e-07\n",
           "simulation time: 10 s\n",
           "pulse width 5 ms\nat least 20 clock ticks per test\nexecuted 10 times\n",
           "figure of merit 0.834512\nBandwidth: 12.5 GB/s\nrun time of the signal: 4.127733 s\n",
           "Max flow throughput = 23.456789\n",
           "bandwidth = 5\nFLOPS: 1200\nflags: 3\nHost: PASSED\n",
           "2031-01-01 5.5\n2031-01-02 6.5\nmaturity date: 2040-01-01\n",
           "",
       }) {
    EXPECT_THAT(described(suggest_for(log)), IsEmpty()) << log;
  }
}

TEST(Suggest, AMovingHashIsNotAnAddress) {
  EXPECT_EQ(suggest_for("checksum <0x7ffe10a2b3c4|0x7ffe10a2b3c5>\n").unexplained_count, 1U);
  EXPECT_EQ(suggest_for("state <0x1234abcd|0x1234abce>\n").unexplained_count, 1U);
}

TEST(Suggest, TellsATimerFromASimulatedTimeWithTheSameLabel) {
  expect_exactly_the_noise_hidden("time 0.5\ntime 1.0\ntime 1.5\nsum 7\ntime <0.0123|0.0177>\n");
  expect_exactly_the_noise_hidden("Model\n  time: 12.3456\nSolver\n  time: <0.5|0.7>\n");
}

TEST(Suggest, WritesStepsAsAPersonWould) {
  EXPECT_THAT(
      described(suggest_for("Time for process: <0.3|0.4>\nTotal time:\n<1.5|1.7> ms\n")),
      ElementsAre(R"(mask '^Time for process: *(\S+)')", "drop '^Total time:$' following 1"));
  EXPECT_THAT(described(suggest_for("Timings\n  read: <1|2>\n  sort: <3|4>\nCounts\n  read: 9\n")),
              ElementsAre(R"(mask '^ +(?:read|sort): *(\S+)' from '^Timings$' until '^Counts$')"));
}

TEST(Suggest, SortsOnlyTheLinesOfThreads) {
  const Suggestion suggestion =
      suggest_steps({{"stdout",
                      {"3\n1\nthread 0 sum 5\nthread 1 sum 6\ntotal 11\n2\n",
                       "3\n1\nthread 1 sum 6\nthread 0 sum 5\ntotal 11\n2\n"}}},
                    {});
  EXPECT_THAT(described(suggestion),
              ElementsAre(R"(sort from '^thread +\d+ sum +\S+$' until '^total +\S+$')"));
  EXPECT_GT(suggest_steps({{"stdout", {"1\n2\n", "2\n1\n"}}}, {}).unexplained_count, 0U);
}

TEST(Suggest, AddsOnlyWhatTheExistingStepsLeave) {
  const std::vector<Step> existing = {{.kind = StepKind::kMask, .pattern = R"(^id (\d+))"}};
  const char* log = "id <1|2> took <5|6> ms\n";
  const Suggestion first = suggest_for(log, existing);
  ASSERT_THAT(described(first), ElementsAre(R"(mask '^id.took +(\S+) ms')"));
  const Suggestion second = suggest_for(log, {existing[0], first.steps[0].step});
  EXPECT_THAT(second.steps, IsEmpty());
  EXPECT_EQ(second.unexplained_count, 0U);
}

TEST(Suggest, NamesTheOutputWhenThereAreSeveral) {
  const Suggestion suggestion =
      suggest_steps({{"stdout", {"time 1.23456\n", "time 1.23456\n"}},
                     {"a.log", {"time 1.5\n", "time 1.7\n"}, {}, "*.log"}},
                    {});
  EXPECT_THAT(described(suggestion), ElementsAre(R"(mask '^time +(\S+)' in *.log)"));
}

TEST(Suggest, RefusesAStepThatWouldHideMoreOfAnotherFileOfTheGlob) {
  const OutputSamples still = {"a.log", {"time 1.23456\n", "time 1.23456\n"}, {}, "*.log"};
  const OutputSamples moving = {"b.log", {"time 1.5\n", "time 1.7\n"}, {}, "*.log"};
  for (const auto& outputs : {std::vector{still, moving}, std::vector{moving, still}}) {
    const Suggestion suggestion = suggest_steps(outputs, {});
    EXPECT_THAT(suggestion.steps, IsEmpty());
    EXPECT_EQ(suggestion.unexplained.at(0).output, "a.log");
  }
  EXPECT_EQ(suggest_steps({moving, moving}, {}).steps.size(), 1U);
}

TEST(Suggest, UnderRoundingASumOfDoublesMayMoveAsThreadsMoveIt) {
  const auto unexplained = [](const char* other) {
    return suggest_steps({{"stdout", {"sum 1.00000000000001\n", other}}}, {},
                         {.kind = PolicyKind::kRounding})
        .unexplained_count;
  };
  EXPECT_EQ(unexplained("sum 1.00000000000002\n"), 0U);
  EXPECT_EQ(unexplained("sum 1.00000100000002\n"), 1U);
}

TEST(Suggest, SaysWhereAResultMovedAsPrintableText) {
  const Suggestion suggestion = suggest_for("ok\n\x1b[1msum <1|2>\n");
  ASSERT_EQ(suggestion.unexplained.size(), 1U);
  EXPECT_EQ(suggestion.unexplained[0].line, 2U);
  EXPECT_EQ(suggestion.unexplained[0].other, printable("\x1b[1msum 2"));
  EXPECT_THAT(suggest_for("a\n<|b\n>").unexplained.at(0).one, HasSubstr("1 line in one run and 2"));
}

TEST(Suggest, OffersTheTimeOfTheComputationAsATimer) {
  const auto timer =
      suggest_for("setup time: <1|2> s\nkernel time: <3.5|4.5> ms\ntotal time: <5|6> s\n").timer;
  ASSERT_TRUE(timer);
  EXPECT_EQ(timer->match, R"(^kernel time: *(\S+) ms)");
  EXPECT_EQ(timer->unit, TimerUnit::kMilliseconds);
  EXPECT_FALSE(suggest_for("elapsed: 0.00 s\n").timer);
}

TEST(Suggest, MasksAValueThatHeldStillOnlyIfItsUnitOrShapeAgreesWithItsLabel) {
  for (const char* log : {"RSS = 1.2e-05\n", "RSS: 1523\n", "Max RSS = 0.25\n", "time = 2.5 s\n",
                          "Impact time: 2.5 s\n", "step   RSS\n1   0.25\n",
                          "time = 2.50 s\nElapsed: <0.31|0.35> s\n"})
    expect_exactly_the_noise_hidden(log);
  expect_exactly_the_noise_hidden("RSS <2048~2052> kB\nmaxrss: <2048~2052>\nsum 17\n");
  EXPECT_EQ(suggest_for("RSS = <1.2e-05|1.3e-05>\n").unexplained_count, 1U);
}

TEST(Suggest, FindsAHostsNameAnywhereUnlessItIsALabel) {
  const auto found = [](const char* host, const std::string& line) {
    const std::vector<Span> spans = Pattern(*pattern_of_host(host)).captures(line);
    return spans.empty() ? "" : std::string(spans[0].of(line));
  };
  EXPECT_EQ(found("vm", "a machine named vm with 1 processor"), "vm");
  EXPECT_EQ(found("n17.site.org", "rank 0 of n17.site.org, n170"), "n17.site.org");
  EXPECT_EQ(found("vm", "llvm 17"), "");
  EXPECT_EQ(found("energy", "total energy 2.5"), "");
  EXPECT_EQ(found("energy", "started on energy"), "energy");
}

TEST(Suggest, LeavesAResultThatOnlyBeginsLikeAToolchainOrAHost) {
  for (const char* log :
       {"Built with 4096 nodes and 12288 edges\n", "Host: correct\n", "kernel version: 2\n",
        "CC: 'gcc 12.2 gave 0.834512'\n", "CC: \"gcc\" E = -76.241\n",
        "Compiled with gcc 12.2, pi = 3.14159265\n"}) {
    EXPECT_THAT(described(suggest_for(log)), IsEmpty()) << log;
  }
  expect_exactly_the_noise_hidden("Built with <gcc 12.2 -O2~clang 14.0 -O3>\nsum 17\n");
  expect_exactly_the_noise_hidden("Host: <node17~node23>\nsum 17\n");
}

}  // namespace
}  // namespace assay
