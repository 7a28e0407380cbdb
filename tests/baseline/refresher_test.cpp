#include "baseline/refresher.h"

#include "baseline/import.h"
#include "baseline/maintenance.h"
#include "run/fake_project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class RefresherTest : public FakeProject {
 protected:
  RefresherTest() { rule("run: go"); }

  std::string run_printing(const std::string& reference, const std::string& candidate) {
    answer([=](const Call& call) { return Answer{call.variant == "ref" ? reference : candidate}; });
    return verdicts();
  }

  Refresh review(bool force = false) const {
    return Refresher(project(), {}, std::nullopt, {force}).review().at(0);
  }
  bool accept(const std::optional<std::string>& run = std::nullopt, bool force = false) const {
    return Refresher(project(), {}, run, {force}).accept({"a reason"}).decision_file.has_value();
  }
  fs::path saved_file() const { return root() / "baselines/default/b/default/stdout"; }
  std::string saved() const { return read_file(saved_file(), 100); }
};

TEST_F(RefresherTest, ABaselineIsNewThenUnchangedThenDrifted) {
  run_printing("1.5\n", "1.5\n");
  EXPECT_EQ(review().kind, RefreshKind::kNew);
  EXPECT_FALSE(fs::exists(root() / "baselines")) << "a review writes nothing";
  EXPECT_TRUE(accept());
  EXPECT_EQ(review().kind, RefreshKind::kUnchanged);
  EXPECT_EQ(review(true).kind, RefreshKind::kForced);
  EXPECT_FALSE(accept());

  EXPECT_EQ(run_printing("2.5\n", "2.5\n"), "baseline-drift");
  EXPECT_EQ(review().kind, RefreshKind::kDrifted);
  EXPECT_EQ(saved(), "1.5\n");
  EXPECT_TRUE(accept());
  EXPECT_EQ(saved(), "2.5\n");
  std::vector<std::string> problems;
  const std::vector<Decision> log = decisions_about(project(), {}, problems);
  ASSERT_EQ(log.size(), 2);
  EXPECT_THAT(log[0].changes.at(0).first, HasSubstr("1.5 -> 2.5"));
}

TEST_F(RefresherTest, WhatDidNotAgreeOrShowsNothingIsRefusedEvenByForce) {
  for (const auto& [reference, candidate, verdict] : {std::tuple("1.5\n", "2.5\n", "mismatch"),
                                                      {"done\n", "done\n", "hidden-output"},
                                                      {"nan 1\n", "1.5\n", "reference-failed"}}) {
    EXPECT_EQ(run_printing(reference, candidate), verdict);
    EXPECT_EQ(review(true).kind, RefreshKind::kRefused);
    EXPECT_THAT(review().reason, HasSubstr(verdict));
    EXPECT_FALSE(accept(std::nullopt, true));
  }
}

TEST_F(RefresherTest, TodaysRuleDecides) {
  rule("{run: go, current: {policy: tolerance, abs: 2, why: loose}}");
  EXPECT_EQ(run_printing("1.5\n", "2.5\n"), "no-baseline");
  rule("run: go");
  EXPECT_THAT(review().reason, HasSubstr("under today's rule"));
}

TEST_F(RefresherTest, APinnedCandidateIsNamedAndTheReferenceIsSaved) {
  rule("{run: go, known_failure: {verdict: mismatch, why: a known bug}}");
  run_printing("1.5\n", "2.5\n");
  EXPECT_THAT(review().pinned, ::testing::ElementsAre("new: a known bug"));
  EXPECT_TRUE(accept());
  EXPECT_EQ(saved(), "1.5\n");
}

TEST_F(RefresherTest, AnEditedBaselineIsDamagedUntilItIsAcceptedAgain) {
  run_printing("1.5\n", "1.5\n");
  accept();
  write_file(saved_file(), "9.5\n");
  EXPECT_EQ(verify_baselines(project()).damaged.size(), 1);
  EXPECT_EQ(review().kind, RefreshKind::kDamaged);
  EXPECT_TRUE(accept());
  EXPECT_TRUE(verify_baselines(project()).damaged.empty());
}

TEST_F(RefresherTest, PruneRemovesOnlyWhatNoRuleOwns) {
  rule("run: go", "other");
  run_printing("1.5\n", "1.5\n");
  accept();
  EXPECT_FALSE(prune_baselines(project(), {"nothing to do"}));
  fs::remove(root() / "rules/other.yaml");
  EXPECT_EQ(prune_baselines(project(), {"gone"}).value().benchmarks(),
            std::vector<std::string>{"other"});
  EXPECT_EQ(saved(), "1.5\n");
}

TEST_F(RefresherTest, AnImportedFileIsTheBaselineOfTheNextRun) {
  write("expected", "1.5\n");
  import_baseline(project(),
                  {.benchmark = "b", .file = root() / "expected", .reason = {"adopted"}});
  EXPECT_EQ(run_printing("1.5\n", "1.5\n"), "pass");
  EXPECT_EQ(run_printing("2.5\n", "2.5\n"), "baseline-drift");
}

}  // namespace
}  // namespace assay::testing
