#include <gmock/gmock.h>

#include "audit/hidden_fields.h"
#include "audit/hidden_results.h"
#include "audit/step_trace.h"
#include "audit/tolerance_probe.h"

namespace assay {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Step masking(const std::string& pattern) { return {.kind = StepKind::kMask, .pattern = pattern}; }

// "STEP:COUNT:FIRST" for each step that hides results.
std::vector<std::string> hidden_by(const std::vector<Step>& steps, const std::string& first,
                                   const std::string& second) {
  const auto opener = [](const std::string& text) -> OpenOutput {
    return [text] { return std::make_unique<StringSource>(text); };
  };
  std::vector<std::string> found;
  for (const auto& entry :
       find_hidden_results({opener(first), opener(second)}, {.steps = steps}, 2)) {
    found.push_back(fmt::format("{}:{}:{}", entry.step, entry.count, entry.number));
  }
  return found;
}

std::string weakness_of(Policy policy, const std::string& output, Format format = Format::kText) {
  policy.kind = PolicyKind::kTolerance;
  ToleranceProbe probe(policy);
  StringSource source(output);
  probe.add_output(source, {.format = format});
  const std::string weakness = probe.weakness().value_or("none ");
  return weakness.substr(0, weakness.find(' '));
}

TEST(StepTrace, PlacesLaterMasksInThePrintedLine) {
  const std::string line = "a 1000 b 22 c 3";
  StringSource source("x\n" + line + "\n");
  const StepTrace trace = trace_steps(
      source, {.steps = {masking("1000"), masking("3"), masking("a.b"), {.pattern = "x|22"}}});
  std::vector<std::string> parts;
  for (const MaskedPart& part : trace.lines.at(2).masked) {
    parts.push_back(fmt::format("{}[{}]", part.step, part.span.of(line)));
  }
  EXPECT_THAT(parts, ElementsAre("2[a]", "0[ 1000 ]", "2[b ]", "1[ 3]"));
  EXPECT_EQ(trace.lines.at(1).dropped_by, 3U);
  EXPECT_THAT(trace.lines_touched, ElementsAre(1, 1, 1, 2));
}

TEST(HiddenResults, BlamesTheStepThatRemovesAStableNumber) {
  const std::string first = "time 5 ms energy 0.25\nmass 3 4\n";
  const std::string second = "time 6 ms energy 0.25\nmass 3 4\n";
  const Step timer = masking(R"(time (\d+))");
  EXPECT_THAT(hidden_by({timer}, first, second), IsEmpty());
  EXPECT_THAT(hidden_by({timer, {.pattern = "time"}}, first, second), ElementsAre("1:1:0.25"));
  EXPECT_THAT(hidden_by({{.kind = StepKind::kKeep, .pattern = "time"}}, first, second),
              ElementsAre("0:2:3"));
}

TEST(HiddenResults, DatesTimesVersionsAndFlagsAreNotResults) {
  for (const char* log :
       {"Compile date = 25 Dec 2031\n", "Time in seconds = 0.00\n", "Version = 4.1\n",
        "built -O2 -std=c++17 -DN=100\n", "Total time:\n0.5 s\n", "Max RSS: 1200 kB\n",
        "OpenMP version = 201511\n", "solver v 2.1\n", "git hash: 9e107d9d\n"}) {
    EXPECT_THAT(hidden_by({{.pattern = "."}}, log, log), IsEmpty()) << log;
  }
  for (const char* log :
       {"figure of merit 0.834512\n", "Elapsed: 4.127733 s\n", "Time for 100 steps: 2 s\n",
        "simulated time 2.5 s\n", "time step 0.01\n", "FLOPS\n  all: 76288\n",
        "Converged after 4711 iterations in 0.5 s\n", "v = 3.14159265\n", "checksum 0xdeadbeef12\n",
        "md5: 9e107d9d372bb682\n", "-Energy=1234.5678\n", "Optimal throughput: 4523.123456\n"}) {
    EXPECT_EQ(hidden_by({{.pattern = "."}}, log, log).size(), 1U) << log;
  }
}

TEST(HiddenResults, TheNameOfAToolchainOrAHostExcusesNoOtherNumber) {
  for (const char* log :
       {"Compiler: gcc (Debian 12.2.0-14) 12.2.0 20220819\n", "Driver version: 550.54\n",
        "CFLAGS = -O2 -DN=100 -DDT=0.00001 -maxrregcount 128\n", "CUDA version: 12040\n",
        "built with GNU 12.2 and OpenMP 4.5, 64 bit\n", "Host: node-17.cluster\n"}) {
    EXPECT_THAT(hidden_by({{.pattern = "."}}, log, log), IsEmpty()) << log;
  }
  for (const char* log : {"solver gcc 12.2 gave 0.834512\n", "Compiler: gcc 12.2.0, 4711 cells\n",
                          "built with clang 14 (1.5e-09)\n", "CFLAGS = -O2 0.834512\n",
                          "Host: x-0.834512\n", "Build options:\n  answer = 42.123456\n"}) {
    EXPECT_EQ(hidden_by({{.pattern = "."}}, log, log).size(), 1U) << log;
  }
}

TEST(HiddenResults, SeesWhatAStepHidesAfterAJoin) {
  const std::string first = "time\n5 energy\n0.25\nmass 3\n";
  const std::string second = "time 6\nenergy 0.25\nmass 3\n";
  const Step joining = {.kind = StepKind::kJoin, .scope = {"time", "0.25"}};
  const Step timer = masking(R"(time (\d+))");
  EXPECT_THAT(hidden_by({joining, timer}, first, second), IsEmpty());
  EXPECT_THAT(
      hidden_by({joining, timer, masking("energy (.*)"), {.pattern = "mass"}}, first, second),
      ElementsAre("2:1:0.25", "3:1:3"));
}

TEST(HiddenResults, ADroppedColumnHoldsStillInAnyOrderOfItsRows) {
  std::vector<OpenOutput> runs;
  for (const char* text : {"n,mass,took\n1,2.5,7\n2,3.5,8\n", "n,mass,took\n2,3.5,6\n1,2.5,9\n"})
    runs.emplace_back([text] { return std::make_unique<StringSource>(text); });
  const std::vector<Step> steps = {{StepKind::kDropField, "took"}, {StepKind::kDropField, "mass"}};
  const auto found = find_hidden_fields(runs, {.format = Format::kCsv, .steps = steps}, 2);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].text, "mass");
}

TEST(HiddenResults, ANumberThatMovesIsNotAResultButOneThatChangesPlacesIs) {
  EXPECT_THAT(hidden_by({{.pattern = "x"}}, "x 1\n", "x 2\n"), IsEmpty());
  EXPECT_THAT(hidden_by({{.pattern = "x"}}, "x 1\nx 2\n", "x 2\nx 1\n"), ElementsAre("0:2:1"));
}

TEST(HiddenResults, ARunUnderAnotherClockCountsOnlyWhereItHasTheLines) {
  const auto count_with = [](const std::string& faked) {
    std::vector<OpenOutput> runs;
    for (const std::string& text : {std::string("Dauer 0.00\n"), faked}) {
      runs.emplace_back([text] { return std::make_unique<StringSource>(text); });
    }
    return find_hidden_results(runs, {.steps = {{.pattern = "Dauer"}}}, 1).size();
  };
  EXPECT_EQ(count_with("Dauer 3.10\n"), 0U);
  EXPECT_EQ(count_with("Dauer 0.00\n"), 1U);
  EXPECT_EQ(count_with("gave up\n"), 1U);
}

TEST(HiddenResults, AnotherClockExcusesNeitherAFineNumberNorALateZero) {
  const auto count_in = [](const std::vector<std::string>& texts) {
    std::vector<OpenOutput> runs;
    runs.reserve(texts.size());
    for (const std::string& text : texts)
      runs.emplace_back([text] { return std::make_unique<StringSource>(text); });
    return find_hidden_results(runs, {.steps = {{.pattern = "x"}}}, 2).size();
  };
  EXPECT_EQ(count_in({"x 0.123457\n", "x 0.123457\n", "x 3.5\n"}), 1U);
  EXPECT_EQ(count_in({"x 0.010000\n", "x 0.010000\n", "x 3.5\n"}), 0U);
  EXPECT_EQ(count_in({"x 1\nx 2\nx 0\n", "x 3\nx 4\nx 0\n", "x 5\nx 6\nx 0\n"}), 1U);
  EXPECT_EQ(count_in({"x 0\nx 1\nx 2\n", "x 0\nx 3\nx 4\n", "x 0\nx 5\nx 6\n"}), 0U);
}

TEST(ToleranceProbe, IsLooseOnlyIfEveryBoundedNumberCouldBeWrong) {
  EXPECT_EQ(weakness_of({.bounds = {.abs = 0.01}}, "n 500 e 0.0025 z 0.0\n"), "zeros");
  EXPECT_EQ(weakness_of({.bounds = {.abs = 0.01}}, "e 0.0025 m 0.9\n"), "an");
  EXPECT_EQ(weakness_of({.bounds = {.rel = 0.01}}, "e 123.4\n"), "an");
  EXPECT_EQ(weakness_of({.bounds = {.abs = 0.01}}, "e 0.0025 m 3.5\n"), "none");
  EXPECT_EQ(weakness_of({.bounds = {.rel = 0.5}}, "n 500\n"), "none");
  EXPECT_EQ(weakness_of({.bounds = {.rel = 0.5}, .integers = true}, "n 500\n"), "an");
  EXPECT_EQ(weakness_of({.last_digit = true}, "e 0.01\n"), "zeros");
  EXPECT_EQ(weakness_of({.lines = {{"^e", {.abs = 9}}}}, "e 2.5\nm 3.5\n"), "zeros");
}

TEST(ToleranceProbe, ALimitOnDifferingPairsCanCatchWhatTheBoundsMiss) {
  EXPECT_EQ(weakness_of({.bounds = {.abs = 9}, .max_differing = {{1}}}, "1.5 2.5\n"), "none");
  EXPECT_EQ(weakness_of({.bounds = {.abs = 9}, .max_differing = {{2}}}, "1.5 2.5\n"), "zeros");
}

TEST(ToleranceProbe, ReadsArrays) {
  const float values[] = {0.5F, 2};
  const std::string bytes(reinterpret_cast<const char*>(values), sizeof values);
  EXPECT_EQ(weakness_of({.bounds = {.abs = 2}}, bytes, Format::kFloat32), "zeros");
  EXPECT_EQ(weakness_of({.bounds = {.abs = 0.01}}, bytes, Format::kFloat32), "none");
}

}  // namespace
}  // namespace assay
