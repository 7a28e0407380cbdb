#include <algorithm>

#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class BaselineDiffCommand : public TwoSides {
 protected:
  void SetUp() override {
    SKIP_UNLESS("git --version", "git is not installed");
    for (const char* name : {"a", "b", "c"}) prints(name, "sum 1.000", "5");
    ASSERT_EQ(shell("git init -q && git config user.name Ada && git config user.email a@b").status,
              0);
    commit();
    save_baselines();
    commit();
  }

  void prints(const std::string& name, const std::string& line, const std::string& took) const {
    rule("run: echo " + line + "; echo took " + took +
             "\nnormalize: [{drop: '^took', why: a time}]\n",
         name);
  }

  void commit() const { ASSERT_EQ(shell("git add -A && git commit -qm step").status, 0); }

  // "a changed, b added".
  std::string states(const std::string& arguments) const {
    const nlohmann::json diff = assay("baseline diff --json - " + arguments).json();
    std::vector<std::string> all;
    for (const auto& entry : diff["baselines"])
      all.push_back(entry["benchmark"].get<std::string>() + " " +
                    entry["state"].get<std::string>());
    return join(all, ", ");
  }
};

TEST_F(BaselineDiffCommand, ACloneWithoutRunsShowsFiguresAndDecisions) {
  prints("a", "sum 1.001", "6");
  prints("b", "sum 1.250", "7");
  ASSERT_EQ(shell("assay run; assay baseline accept --why 'new libm'").status, 0);
  commit();
  const Outcome shown =
      shell("git clone -q . clone && assay -C clone baseline diff HEAD~1 --markdown ../diff.md");
  ASSERT_EQ(shown.status, 0) << shown.err;
  for (const std::string& text : {shown.out, read("diff.md")}) {
    for (const char* part :
         {"2 of 3 baselines differ", "max abs 0.25", "1.001", "why: new libm", "accept by Ada"}) {
      EXPECT_THAT(text, HasSubstr(part));
    }
    EXPECT_THAT(text, Not(HasSubstr("- took")));
  }
  EXPECT_EQ(shell("git -C clone status --porcelain --ignored").out, "");
  EXPECT_THAT(shell("assay -C clone baseline review").err, HasSubstr("/clone baseline diff"));
}

TEST_F(BaselineDiffCommand, TellsAddedRemovedAndResavedApart) {
  EXPECT_EQ(states("HEAD"), "");
  EXPECT_EQ(states("HEAD~1"), "a added, b added, c added");
  prints("a", "sum 1.000", "9");
  ASSERT_EQ(shell("assay run a; assay baseline accept a --force --why again").status, 0);
  ASSERT_EQ(shell("rm -r baselines/default/b").status, 0);
  EXPECT_EQ(states("HEAD"), "a resaved, b removed");
  EXPECT_EQ(states("HEAD b"), "b removed");
  EXPECT_THAT(assay("baseline diff HEAD b").out, HasSubstr("no decision in the log"));
  ASSERT_EQ(shell("rm -r baselines").status, 0);
  EXPECT_EQ(states("HEAD"), "a removed, b removed, c removed");
  EXPECT_THAT(assay("baseline diff HEAD").out, HasSubstr("no longer in the log"));
}

TEST_F(BaselineDiffCommand, ABaselineEditedByHandIsNotCalledTheSame) {
  write("baselines/default/a/default/stdout", "sum 2.000\ntook 5\n");
  EXPECT_EQ(assay("baseline diff HEAD").status, 1);
  EXPECT_EQ(states("HEAD"), "a unreadable");
  commit();
  ASSERT_EQ(shell("assay run a; assay baseline accept a --why repair").status, 0);
  EXPECT_EQ(states("HEAD"), "a repaired");
}

TEST_F(BaselineDiffCommand, RefusesAnUnknownRevision) {
  const Outcome outcome = assay("baseline diff nowhere");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no revision 'nowhere'"));
}

TEST_F(BaselineDiffCommand, TheReviewOpensWithATableAndSaysWhatIsSharedOnce) {
  write("sum", "1.000\n");
  for (int i = 10; i < 30; ++i)
    rule("run: seq -f \"%g $(cat \"$ASSAY_PROJECT/sum\")\" 50\n", "m" + std::to_string(i));
  save_baselines();
  write("sum", "1.001\n");
  commit();
  ASSERT_EQ(assay("run").status, 3);
  const std::string commit = shell("git rev-parse HEAD").out.substr(0, 12);
  const std::string text = assay("baseline review --markdown review.md").out;
  EXPECT_THAT(text, ::testing::StartsWith("  drifted    20 baselines (m10, m11, m12 and 17 more)  "
                                          "numbers differ by the order of 1e-3\n"));
  EXPECT_LT(std::ranges::count(text, '\n'), 100);
  for (const std::string& review : {text, read("review.md")}) {
    EXPECT_THAT(review, HasSubstr("1.001"));
    EXPECT_THAT(review, HasSubstr("commit " + commit));
    EXPECT_EQ(review.find("agree today"), review.rfind("agree today"));
  }
}

}  // namespace
}  // namespace assay::testing
