#include "store/history.h"

#include <gtest/gtest.h>

#include "os/files.h"

namespace assay {
namespace {

Report run_with(const std::string& id, Verdict verdict, const std::string& benchmark = "b") {
  return {.run = id,
          .reference = "ref",
          .candidates = {"new"},
          .folders = {id},
          .results = {
              {.benchmark = benchmark, .mode = "default", .candidate = "new", .verdict = verdict}}};
}

TEST(History, ShardsAndRejudgedRunsAreStoredButAreNoPartOfATimeline) {
  const TemporaryFolder state;
  History history(state.path());
  Report shard = run_with("2", Verdict::kMismatch);
  shard.shard = {1, 2, "plan"};
  Report rejudged = run_with("3", Verdict::kMismatch);
  rejudged.rejudged = "1";
  for (const Report& report :
       {run_with("1", Verdict::kPass), shard, rejudged, run_with("4", Verdict::kUnstable)})
    history.record(report, 10);
  EXPECT_EQ(history.timelines(std::nullopt, std::nullopt, 10).at(0).runs.size(), 2);
  EXPECT_EQ(history.timelines(std::nullopt, "3", 10).at(0).runs.back().run, "1");
  EXPECT_TRUE(history.load("2").shard);
}

TEST(History, OldRunsAreForgotten) {
  const TemporaryFolder state;
  History history(state.path());
  for (const char* id : {"1", "2", "3"}) history.record(run_with(id, Verdict::kPass), 2);
  EXPECT_THROW(history.load("1"), Error);
  EXPECT_EQ(history.timelines(std::nullopt, std::nullopt, 10).at(0).runs.size(), 2);
  EXPECT_EQ(history.folders_in_use(1), std::set<std::string>{"3"});
}

TEST(History, ManyRunsOfOneBenchmarkLeaveLastNightInItsTimeline) {
  for (const auto& [busy, idle] : {std::pair("a", "b"), std::pair("b", "a")}) {
    const TemporaryFolder state;
    History history(state.path());
    const auto night = [&](const std::string& id) {
      Report report = run_with(id, Verdict::kPass, "a");
      report.results.push_back(run_with(id, Verdict::kPass, "b").results[0]);
      return report;
    };
    history.record(night("older night"), 100);
    history.record(night("last night"), 100);
    for (const char* id : {"1", "2", "3", "4"})
      history.record(run_with(id, Verdict::kPass, busy), 100);
    history.record(night("tonight"), 100);
    std::map<std::string, std::string> runs;
    for (const Timeline& timeline : history.timelines(std::nullopt, "tonight", 3)) {
      for (const PastResult& past : timeline.runs) runs[timeline.benchmark] += past.run + ",";
    }
    EXPECT_EQ(runs[busy], "last night,3,4,tonight,");
    EXPECT_EQ(runs[idle], "older night,last night,tonight,");
  }
}

TEST(History, TimelinesComeOneAtATimeWholeAndInOrder) {
  const TemporaryFolder state;
  History history(state.path());
  Report other_reference = run_with("5", Verdict::kPass, "a");
  other_reference.reference = "other";
  for (const Report& report :
       {run_with("1", Verdict::kPass, "b"), run_with("2", Verdict::kPass, "a"),
        run_with("3", Verdict::kMismatch, "b"), run_with("4", Verdict::kError, "c"),
        other_reference})
    history.record(report, 10);
  const auto told = [&](const std::set<ModeName>& modes) {
    std::string text;
    history.each_timeline(std::nullopt, modes, [&](const Timeline& timeline) {
      text += timeline.benchmark + " " + timeline.reference;
      for (const PastResult& past : timeline.runs) text += " " + past.run;
      text += ";";
    });
    return text;
  };
  EXPECT_EQ(told(history.modes_with_timelines(std::nullopt)), "a other 5;a ref 2;b ref 1 3;");
  EXPECT_EQ(told({{"b", "default"}}), "b ref 1 3;");
}

TEST(History, ARunCanBeRecordedWhileTimelinesAreRead) {
  const TemporaryFolder state;
  History history(state.path());
  for (const char* name : {"a", "b"}) history.record(run_with(name, Verdict::kPass, name), 10);
  history.each_timeline(std::nullopt, history.modes_with_timelines(std::nullopt),
                        [&](const Timeline& timeline) {
                          EXPECT_EQ(timeline.runs.size(), 1);
                          History(state.path()).record(run_with("new", Verdict::kPass), 10);
                        });
  EXPECT_EQ(history.load(std::nullopt).run, "new");
}

TEST(History, ANameIsOnlyEverAValue) {
  const TemporaryFolder state;
  History history(state.path());
  const std::string name = "b'); DROP TABLE runs; --";
  history.record(run_with("11", Verdict::kPass, name), 10);
  history.record(run_with("12", Verdict::kSkipped, name), 10);
  EXPECT_EQ(history.latest_runs({}).at({name, kDefaultMode}), "11");
  EXPECT_THROW(history.load("%"), Error);
  EXPECT_THROW(history.load("1"), Error) << "the start of two ids";
}

TEST(History, ANewerSchemaIsRefused) {
  const TemporaryFolder state;
  Database(state.path() / "history.sqlite").execute("PRAGMA user_version = 4");
  EXPECT_THROW(History{state.path()}, Error);
}

}  // namespace
}  // namespace assay
