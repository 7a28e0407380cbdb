#include <thread>
#include <tuple>

#include "run/fake_project.h"
#include "run/git_bisect.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Guards = FakeProject;

// The candidate answers so to one command, and all else goes well.
auto candidate_gives(const std::string& command, const Answer& given) {
  return [=](const Call& call) {
    return call.variant == "new" && call.command == command ? given : Answer();
  };
}

TEST_F(Guards, APinCoversOnlyItsOwnFailure) {
  rule(
      "build: make\nrun: go\nknown_failure:\n- {verdict: candidate-failed, stage: build, match: "
      "internal error, why: one}\n- {verdict: mismatch, within: {rel: 1e-3}, why: two}\n");
  const std::tuple<const char*, Answer, const char*> rows[] = {
      {"make", {"internal error\n", 1}, "known-failure"},
      {"make", {"no such header\n", 1}, "candidate-failed"},
      {"go", {"internal error\n", 1}, "candidate-failed"},
      {"go", {"1.6\n"}, "mismatch"},
      {"go", {"nan\n"}, "mismatch"},
      {"go", {"1.5\n"}, "unexpected-pass"},
      {"go", {"1.5001\n"}, "known-failure"}};
  for (const auto& [command, given, verdict] : rows) {
    answer(candidate_gives(command, given));
    EXPECT_EQ(verdicts(), verdict) << command << given.output;
  }
  EXPECT_EQ(result().pin, "two");
}

TEST_F(Guards, APolicyMayBeForOneCandidate) {
  suite("[new, other]");
  rule(
      "run: go\ncurrent: [{policy: tolerance, rel: 1e-3, candidates: [other], why: x}, "
      "normalized]\n");
  answer([](const Call& call) { return Answer{call.variant == "ref" ? "1.5\n" : "1.5001\n"}; });
  EXPECT_EQ(verdicts(), "mismatch no-baseline");
}

TEST_F(Guards, EveryRepeatMustAgree) {
  rule("{run: go, repeat: 6}");
  answer([](const Call& call) {
    return Answer{call.variant == "new" && call.count % 3 == 0 ? "2.5\n" : "1.5\n"};
  });
  EXPECT_EQ(verdicts(), "mismatch");
  EXPECT_THAT(result().reason, HasSubstr("3 of its 10 runs"));
}

TEST_F(Guards, AReferenceThatIsAsFlakyIsUnstable) {
  rule("{run: go, repeat: 6}");
  answer([](const Call& call) { return Answer{call.count == 5 ? "2.5\n" : "1.5\n"}; });
  EXPECT_EQ(verdicts(), "unstable");
}

TEST_F(Guards, ARepeatDoesNotSeeTheFilesOfTheRunBefore) {
  rule("{build: make, run: go, repeat: 3}");
  answer([](const Call& call) {
    const bool is_new = call.command == "make" || fs::create_directory(call.process.folder / "out");
    return Answer{.status = is_new ? 0 : 1};
  });
  EXPECT_EQ(verdicts(), "no-baseline");
  EXPECT_EQ(order(), "make:ref make:new go:ref go:new go:new go:new");
}

TEST_F(Guards, ARerunFromBeforeTheTimedRunsDoesNotVouchForThem) {
  suite("[other, new]");
  rule("{run: go, purpose: both}");
  // From some time on everything prints otherwise, and the candidate is the first to show it.
  answer([late = false](const Call& call) mutable {
    late = late || (call.variant == "new" && call.count == 3);
    return Answer{late || call.variant == "other" ? "2.5\n" : "1.5\n"};
  });
  EXPECT_EQ(verdicts(), "unstable unstable");
}

TEST_F(Guards, CasesSideBySideShareOneBuildAndOnePreparation) {
  rule("{each: {N: 1..40}, prepare: fill, build: make, run: go $N}");
  answer([](const Call& call) {
    if (call.command != "go $N") return Answer();
    const bool is_clean = fs::create_directory(call.process.folder / "left");
    return Answer{call.process.env.at("N") + ".5\n", is_clean ? 0 : 1};
  });
  EXPECT_EQ(verdicts(4), join(std::vector<std::string>(40, "no-baseline"), " "));
  EXPECT_EQ(count("fill:ref") + count("make:ref") + count("make:new"), 3);
}

TEST_F(Guards, OfCasesThatShareInputsOnlyTheOneThatChangesThemFails) {
  rule("{each: {N: 10..29}, prepare: fill, build: make, run: go}");
  answer([](const Call& call) {
    const fs::path input = call.process.env.at("ASSAY_INPUTS") + "/in";
    if (call.command == "fill") write_file(input, "1\n");
    if (call.command != "go") return Answer();
    if (call.variant == "new" && call.process.env.at("N") == "14")
      fs::create_directory(input.parent_path() / "cache");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return Answer{call.process.env.at("N") + ".5\n"};
  });
  std::vector<std::string> expected(20, "no-baseline");
  expected[4] = "candidate-failed";
  EXPECT_EQ(verdicts(4), join(expected, " "));
}

TEST_F(Guards, GitIsToldToSkipWhatItCannotKnow) {
  rule("{build: make, run: go}");
  const std::tuple<const char*, Answer, int, int> rows[] = {{"go", {"1.5\n"}, 0, 0},
                                                            {"go", {"2.5\n"}, 1, 0},
                                                            {"go", {"1.5\n", 1}, 1, 0},
                                                            {"make", {"", 1}, 125, 1}};
  for (const auto& [command, given, for_runs, for_builds] : rows) {
    answer(candidate_gives(command, given));
    verdicts();
    const Report report = {.candidates = {"new"}, .results = {result()}};
    EXPECT_EQ(git_bisect_status(report, BadCommit::kRun), for_runs) << given.output;
    EXPECT_EQ(git_bisect_status(report, BadCommit::kBuild), for_builds) << given.output;
  }
  answer([](const Call&) { return Answer{.status = 1}; });
  verdicts();
  EXPECT_EQ(git_bisect_status({.results = {result()}}, BadCommit::kRun), 125);
  EXPECT_EQ(git_bisect_status({}, BadCommit::kRun), 125);
}

TEST_F(Guards, ACommitThatFailsBeforeItsRunIsBadOnlyIfItsBuildIsSought) {
  const std::tuple<Stage, std::string, int, int> rows[] = {
      {Stage::kPrepare, "did not prepare: the command exited with status 1", 125, 125},
      {Stage::kBuild, "did not build: the command exited with status 1", 125, 1},
      {Stage::kTimeout, "did not prepare: the command timed out after 1 s", 125, 125},
      {Stage::kTimeout, "did not build: the command timed out after 1 s", 125, 1},
      {Stage::kTimeout, "timed out after 1 s", 1, 0}};
  for (const auto& [stage, reason, for_runs, for_builds] : rows) {
    const Failure failure = {.reason = reason, .stage = stage};
    const Result failed = {.candidate = "new",
                           .verdict = Verdict::kCandidateFailed,
                           .failure = FailedSide{Role::kCandidate, stage, failure.command()}};
    const Report report = {.candidates = {"new"}, .results = {failed}};
    EXPECT_EQ(git_bisect_status(report, BadCommit::kRun), for_runs) << reason;
    EXPECT_EQ(git_bisect_status(report, BadCommit::kBuild), for_builds) << reason;
  }
}

// The fake's commands each take 0.1 s.
TEST_F(Guards, WhatIsSharedIsHeldToEachBenchmarksOwnTimeout) {
  for (const std::string key : {"build", "prepare"}) {
    rule("{run: go, timeout: 0.05, " + key + ": make}", "a");
    rule("{run: go, timeout: 9, " + key + ": make}", "b");
    answer([](const Call& call) { return Answer{.status = call.process.timeout < 0.1}; });
    EXPECT_EQ(verdicts(), "reference-failed no-baseline") << key;
    EXPECT_EQ(result().reason, "ref did not " + key + ": the command timed out after 50 ms");
    EXPECT_EQ(count("make:ref"), 1);
    EXPECT_EQ(result().sides.at(0).command, "assay reproduce a --variant ref") << key;
  }
}

TEST_F(Guards, OneCandidatesPolicyDoesNotEndTheTimingOfAnother) {
  suite("[new, other]");
  rule(
      "run: go\npurpose: both\n"
      "current: [{policy: tolerance, rel: 1e-3, candidates: [other], why: x}, normalized]\n");
  answer([](const Call& call) { return Answer{call.count > 1 ? "1.5001\n" : "1.5\n"}; });
  EXPECT_EQ(verdicts(), "unstable no-baseline");
  EXPECT_TRUE(result(1).timing);
}

TEST_F(Guards, ACandidateThatVariesGivesTheReferenceTenRunsToVaryToo) {
  rule("run: go");
  for (const auto& [wrong_run, verdict] : {std::pair(9, "unstable"), {11, "mismatch"}}) {
    answer([wrong = wrong_run](const Call& call) {
      return Answer{call.count == (call.variant == "new" ? 1 : wrong) ? "2.5\n" : "1.5\n"};
    });
    EXPECT_EQ(verdicts(), verdict);
  }
  EXPECT_THAT(result().reason, HasSubstr("1 of its 10 runs"));
}

}  // namespace
}  // namespace assay::testing
