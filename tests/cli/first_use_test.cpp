#include "support/two_sides.h"

namespace assay::testing {
namespace {

using FirstUse = Sandbox;
using Tooling = TwoSides;

TEST_F(FirstUse, InitWritesAProjectThatRunsWithoutAWarning) {
  ASSERT_EQ(shell("assay init && assay doctor").status, 0);
  const auto result = assay("run --json -").json()["results"][0];
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_TRUE(result["warnings"].empty()) << result["warnings"];
  write("rules/example.yaml", "run: echo mine\n");
  EXPECT_TRUE(assay("init --json -").json()["written"].empty());
  EXPECT_EQ(read("rules/example.yaml"), "run: echo mine\n");
}

TEST_F(Tooling, DoctorGoesOnAfterAFault) {
  suite("  odd: {env: {CXX: no-such-compiler}}\n  absent: {version: 'false', optional: true}\n");
  rule("run: echo 1\n");
  const Outcome outcome = assay("doctor");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.out,
      ::testing::ContainsRegex(
          "fault +variant odd: there is no program 'no-such-compiler'.*note +variant absent"));
}

TEST_F(Tooling, DoctorNotesAVersionThatDoesNotHoldStill) {
  suite("  timed: {version: 'echo tool 1.0; date +%N'}\n  still: {version: echo tool 2.0}\n");
  rule("run: echo 1\n");
  const std::string out = assay("doctor").out;
  EXPECT_THAT(out, ::testing::ContainsRegex("note +variant timed: .*something else each time"));
  EXPECT_THAT(out, ::testing::ContainsRegex("ok +variant still: tool 2.0"));
}

TEST_F(Tooling, ListShowsEffectiveSettingsAndRunsNothing) {
  suite("defaults: {timeout: 7}\n");
  rule("run: touch $ASSAY_PROJECT/ran\nmodes: {small: {}, large: {timeout: 9}}\n");
  const auto modes = assay("list --json -").json()["benchmarks"][0]["modes"];
  EXPECT_EQ(modes[0]["timeout"], 7);
  EXPECT_EQ(modes[1]["timeout"], 9);
  EXPECT_FALSE(exists("ran") || exists(".assay"));
}

TEST_F(Tooling, CompletionKnowsCommandsOptionsValuesAndBenchmarks) {
  rule("run: echo 1\n", "hotspot");
  const auto complete = [&](const std::string& words) {
    return shell("source <(assay generate bash); COMP_WORDS=(assay " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _assay; echo \"${COMPREPLY[*]}\"")
        .out;
  };
  EXPECT_EQ(complete("baseline acc"), "accept\n");
  EXPECT_EQ(complete("run --no-"), "--no-timing\n");
  EXPECT_EQ(complete("compare --policy t"), "tolerance\n");
  EXPECT_EQ(complete("run hot"), "hotspot\n");
  EXPECT_THAT(assay("generate man").out, ::testing::HasSubstr(".SS assay baseline accept"));
}

TEST_F(Tooling, EachBenchmarkBecomesACTestTest) {
  rule("run: echo 1\n", "agrees");
  rule("run: echo 1; [ $SIDE = ref ]\n", "group/fails");
  rule("skip: no data\n", "waits");
  write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.22)\nproject(user "
      "NONE)\nenable_testing()\nfind_package(assay REQUIRED)\nassay_add_tests(ARGS --no-timing)\n");
  const Outcome outcome = shell("cmake -GNinja -B out -Dassay_DIR='" +
                                (source_folder() / "cmake").string() + "' && ctest --test-dir out");
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex("assay.agrees \\.* *Passed.*assay.group/fails "
                                       "\\.*\\*\\*\\*Failed.*assay.waits \\.*\\*\\*\\*Skipped"))
      << outcome.err;
}

TEST_F(Tooling, TheListShowsAllThatLoosensAComparison) {
  rule(
      "run: echo 1.5\noutputs: [{file: stdout, through: head -1}]\n"
      "current: {policy: rounding, factor: 7, why: x}\n");
  const std::string listing = assay("list").out;
  EXPECT_THAT(listing, ::testing::HasSubstr("stdout through head -1"));
  EXPECT_THAT(listing, ::testing::HasSubstr("factor 7"));
}

TEST_F(Tooling, TheListHasTheTimerAndTheLimitsOfATimedMode) {
  rule(
      "run: echo 1.5\npurpose: both\ntimer: {match: 't (.*)', unit: ms}\n"
      "timing: {max_runs: 7, metric: cpu}\n");
  const auto mode = assay("list --json -").json()["benchmarks"][0]["modes"][0];
  EXPECT_EQ(mode["timer"]["unit"], "ms");
  EXPECT_EQ(mode["timing"]["max_runs"], 7);
  EXPECT_EQ(mode["timing"]["metric"], "cpu");
}

}  // namespace
}  // namespace assay::testing
