#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

// `assay baseline review`, on a pseudo-terminal.
class Reviewer {
 public:
  explicit Reviewer(const std::filesystem::path& project)
      : child_(forkpty(&terminal_, nullptr, nullptr, nullptr)) {
    if (child_ != 0) return;
    execl(program_path().c_str(), "assay", "-C", project.c_str(), "baseline", "review", nullptr);
    _exit(127);
  }
  ~Reviewer() { close(terminal_); }

  // Returns what was shown up to the prompt.
  std::string answer(const std::string& prompt, const std::string& line) const {
    std::string shown;
    pollfd readable = {terminal_, POLLIN, 0};
    for (char c = 0; !shown.ends_with(prompt) && poll(&readable, 1, 60'000) == 1 &&
                     ::read(terminal_, &c, 1) == 1;)
      shown += c;
    EXPECT_TRUE(shown.ends_with(prompt)) << shown;
    EXPECT_GT(::write(terminal_, (line + "\n").data(), line.size() + 1), 0);
    return shown;
  }

  int status() const {
    int status = -1;
    waitpid(child_, &status, 0);
    return status;
  }

 private:
  int terminal_ = -1;
  pid_t child_;
};

class BaselineCommand : public TwoSides {
 protected:
  void SetUp() override {
    for (const char* name : {"a", "b"}) rule("run: echo sum 1.000\n", name);
    save_baselines();
  }

  void drift() const {
    for (const char* name : {"a", "b"}) rule("run: echo sum 1.001\n", name);
    ASSERT_EQ(verdicts(), "baseline-drift baseline-drift");
  }
};

TEST_F(BaselineCommand, OnATerminalTheReviewAsksOneByOne) {
  drift();
  const Reviewer reviewer(root());
  reviewer.answer("[q]uit?", "m");
  EXPECT_THAT(reviewer.answer("[q]uit?", "a"), ::testing::HasSubstr("+sum 1.001"));
  reviewer.answer("Why?", "");
  EXPECT_THAT(reviewer.answer("[q]uit?", "a"), ::testing::HasSubstr("needs a reason"));
  reviewer.answer("Why?", "new libm");
  reviewer.answer("(optional):", "a tolerance");
  reviewer.answer("[q]uit?", "s");
  EXPECT_EQ(reviewer.status(), 0);

  EXPECT_EQ(verdicts(), "pass baseline-drift");
  const auto decision = assay("baseline log a --json -").json()["decisions"][0];
  EXPECT_EQ(decision["why"], "new libm");
  EXPECT_EQ(decision["rejected"], "a tolerance");
  EXPECT_EQ(decision["baselines"][0]["changed"][0]["what"], "run");
}

TEST_F(BaselineCommand, TheCommandThatTheReviewNamesWorksFromWhereItWasStarted) {
  drift();
  const std::string text = shell(R"(project=$PWD; cd /; assay -C "$project" baseline review)").out;
  const std::string lead = "next: ";
  ASSERT_THAT(text, ::testing::HasSubstr(lead));
  EXPECT_EQ(shell("cd /; " + text.substr(text.rfind(lead) + lead.size())).status, 0);
  EXPECT_EQ(verdicts(), "pass pass");
}

TEST_F(BaselineCommand, TheToleranceThatTheReviewNamesAbsorbsTheDrift) {
  drift();
  const auto absorbed = assay("baseline review a --json - --markdown review.md")
                            .json()["baselines"][0]["absorbed_by"];
  EXPECT_LE(absorbed["abs"], 0.0011);
  EXPECT_THAT(read("review.md"), ::testing::HasSubstr("sum 1.001"));
  for (const std::string bound : {"abs", "rel"}) {
    rule("run: echo sum 1.001\nbaseline: {policy: tolerance, " + bound + ": " +
             absorbed[bound].dump() + "}\n",
         "a");
    EXPECT_EQ(verdicts("a"), "pass") << bound;
  }
}

TEST_F(BaselineCommand, ABlankReasonAcceptsNothing) {
  drift();
  const Outcome outcome = assay("baseline accept --why ' '");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("--why needs the reason"));
  EXPECT_EQ(verdicts(), "baseline-drift baseline-drift");
}

TEST_F(BaselineCommand, TheReviewShowsHowTheReferencesVariablesChanged) {
  write("rules/suite.yaml", replace_all(read("rules/suite.yaml"), "SIDE: ref", "SIDE: other"));
  drift();
  EXPECT_THAT(assay("baseline review").out,
              ::testing::ContainsRegex("changed env:? +SIDE=ref -> SIDE=other\n"));
}

TEST_F(BaselineCommand, AManifestListsOnlyThePrivateFoldersThatItsOutputsMention) {
  rule("run: echo sum 1.5 in $PWD\n", "c");
  save_baselines();
  EXPECT_THAT(read("baselines/default/c/default/manifest.yaml"),
              ::testing::ContainsRegex("private_paths:\n  - path: .+\n    stand_in: .?<work>"));
  EXPECT_THAT(read("baselines/default/a/default/manifest.yaml"),
              ::testing::Not(::testing::HasSubstr("private_paths")));
  EXPECT_EQ(shell("mkdir ../moved; cp -r rules baselines ../moved; assay -C ../moved run c").status,
            0);
}

TEST_F(BaselineCommand, BranchesThatRefreshDifferentBenchmarksMerge) {
  const Outcome outcome = shell(R"(set -e
    git() { command git -c user.name=t -c user.email=t@example.org -c commit.gpgsign=false "$@"; }
    git init -q; git add -A; git commit -qm first; git tag first
    for name in a b; do
      git checkout -qb $name first
      echo 'run: echo sum 2.5' > rules/$name.yaml
      assay run $name || true; assay baseline accept $name --why $name
      git add -A; git commit -qm $name
    done
    git merge -q --no-edit a; assay baseline verify)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(verdicts(), "pass pass");
  EXPECT_EQ(assay("baseline log --json -").json()["decisions"].size(), 3);
}

TEST_F(BaselineCommand, ANewerFormatIsNeverReplaced) {
  const std::string manifest = "baselines/default/a/default/manifest.yaml";
  write(manifest, "format: 2\nwho: knows\n");
  EXPECT_EQ(verdicts(), "bad-baseline pass");
  EXPECT_EQ(assay("baseline accept --force --why overwrite").status, 1);
  EXPECT_EQ(assay("baseline import a rules/a.yaml --why overwrite").status, 2);
  EXPECT_EQ(read(manifest), "format: 2\nwho: knows\n");
}

TEST_F(BaselineCommand, ALostManifestIsDamageAndNotAbsence) {
  shell("rm baselines/default/a/default/manifest.yaml");
  EXPECT_EQ(verdicts(), "bad-baseline pass");
  EXPECT_EQ(assay("baseline verify").status, 1);
}

TEST_F(BaselineCommand, PruneRemovesOnlyOrphansAndLogsIt) {
  shell("rm rules/a.yaml");
  EXPECT_EQ(assay("baseline verify").status, 1);
  EXPECT_EQ(assay("baseline prune --why retired").status, 0);
  EXPECT_FALSE(exists("baselines/default/a"));
  EXPECT_EQ(verdicts(), "pass");
  EXPECT_THAT(assay("baseline log a --markdown -").out, ::testing::HasSubstr("retired"));
}

TEST_F(BaselineCommand, ImportRefusesAHashAndAnotherExitStatus) {
  write("hash.reference_output", "d41d8cd98f00b204e9800998ecf8427e\n");
  write("exit.reference_output", "sum 1.000\nexit 3\n");
  write("crlf.reference_output", "\xef\xbb\xbfsum 2.5\r\nexit 0\r\n");
  EXPECT_THAT(assay("baseline import a hash.reference_output --why old").err,
              ::testing::HasSubstr("only a hash"));
  EXPECT_THAT(assay("baseline import a exit.reference_output --why old").err,
              ::testing::HasSubstr("exit 3"));
  write("empty", "");
  EXPECT_EQ(assay("baseline import a empty --why old").status, 2);
  EXPECT_EQ(assay("baseline import a crlf.reference_output --why old").status, 0);
  rule("run: echo sum 2.5\n", "a");
  EXPECT_EQ(verdicts(), "pass pass");
}

}  // namespace
}  // namespace assay::testing
