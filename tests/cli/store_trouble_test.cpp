// What cannot be read is never absent, and what cannot be saved is never logged.
#include <unistd.h>

#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class StoreTrouble : public TwoSides {
 protected:
  StoreTrouble() {
    rule("run: cat $ASSAY_PROJECT/answer\n");
    write("answer", "1.5\n");
  }

  // Permissions do not hold root back, so root gives the project and a copy of assay to nobody.
  Outcome as_user(const std::string& script) const {
    write("script", script);
    if (::geteuid() != 0) return shell("bash script");
    return shell(
        "mkdir -p ../bin && cp -n $(type -P assay) ../bin && chown -R 65534 .. && "
        "PATH=$PWD/../bin:/usr/bin:/bin HOME=$PWD setpriv --reuid=65534 --regid=65534 "
        "--clear-groups bash script");
  }

  std::string decision_count() const { return shell("ls baselines/decisions | wc -l").out; }
};

TEST_F(StoreTrouble, ABaselineWithoutPermissionIsNeitherAbsentNorReplaced) {
  save_baselines();
  write("answer", "2.5\n");
  ASSERT_EQ(verdicts(), "baseline-drift");
  for (const std::string path : {"", "/default", "/default/b", "/default/b/default",
                                 "/default/b/default/manifest.yaml", "/default/b/default/stdout"}) {
    for (const std::string command :
         {"baseline accept --why x", "baseline verify", "run --allow-drift --state other"}) {
      const Outcome outcome = as_user("chmod 0 baselines" + path + "; assay " + command +
                                      "; s=$?; chmod 700 baselines" + path + "; exit $s");
      EXPECT_EQ(outcome.status, 2) << path << " " << command;
      EXPECT_THAT(outcome.out + outcome.err, HasSubstr("Permission denied"))
          << path << " " << command;
    }
  }
  EXPECT_EQ(decision_count(), "1\n");
}

TEST_F(StoreTrouble, AReadOnlyBaselineIsRefusedBeforeADecisionIsLogged) {
  save_baselines();
  write("answer", "2.5\n");
  const Outcome outcome = as_user(
      "assay run; chmod 500 baselines/default/b; assay baseline accept --why x; s=$?; "
      "chmod 700 baselines/default/b; exit $s");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("nothing was changed"));
  EXPECT_EQ(decision_count(), "1\n");
}

TEST_F(StoreTrouble, ASetBehindALinkIsSavedAndNeverPruned) {
  ASSERT_EQ(shell("mkdir baselines ../shared && ln -s ../../shared baselines/default").status, 0);
  save_baselines();
  EXPECT_EQ(read("../shared/b/default/stdout"), "1.5\n");
  EXPECT_EQ(verdicts(), "pass");
  EXPECT_EQ(shell("mv rules/b.yaml rules/c.yaml; assay baseline prune --why x").status, 0);
  EXPECT_TRUE(exists("../shared/b/default/stdout"));

  const Outcome outcome = shell("mv ../shared ../unmounted; assay run");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("which is not there"));
}

TEST_F(StoreTrouble, ASetOnAnotherFileSystemIsRefusedBeforeADecisionIsLogged) {
  if (shell("test -w /dev/shm -a $(stat -c %d /dev/shm) != $(stat -c %d .)").status != 0)
    GTEST_SKIP() << "/dev/shm is not a second file system";
  const Outcome outcome = shell(
      "far=$(mktemp -d -p /dev/shm); trap 'rm -r $far' EXIT; mkdir baselines; "
      "ln -s $far baselines/default; assay run; assay baseline accept --why x");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("another file system"));
  EXPECT_EQ(decision_count(), "0\n");
}

TEST_F(StoreTrouble, VerifyNamesADecisionUntilItIsFinished) {
  save_baselines();
  // As a kill leaves it, just after the decision was logged.
  ASSERT_EQ(shell("cd baselines; mkdir -p .staging/new; mv default .staging/new; "
                  "basename decisions/* .yaml | tr -d '\\n' >.staging/pending")
                .status,
            0);
  const Outcome outcome = assay("baseline verify");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(read("baselines/.staging/pending")));
  EXPECT_EQ(assay("baseline verify --json -").json()["unfinished"][0]["path"],
            "baselines/default/b/default");
  EXPECT_EQ(shell("assay baseline prune --why x && assay baseline verify").status, 0);
  EXPECT_EQ(verdicts(), "pass");
}

TEST_F(StoreTrouble, AClosedStandardInputIsNotAnEmptyOrAnotherFile) {
  write("empty", "");
  for (const std::string sides : {"answer -", "answer /dev/stdin", "empty - ", "empty /dev/fd/0"}) {
    const Outcome outcome = assay("compare --allow-empty " + sides + " <&-");
    EXPECT_EQ(outcome.status, 2) << sides;
    EXPECT_THAT(outcome.err, HasSubstr("cannot read")) << sides;
  }
}

TEST_F(StoreTrouble, ClosedStreamsChangeNoVerdictAndNoFile) {
  save_baselines();
  EXPECT_EQ(assay("run <&- 2>&-").status, 0);
  shell("assay run <&- >&- 2>&-");
  EXPECT_EQ(shell("grep -rl pass .assay --exclude=history.sqlite").out, "");
  EXPECT_EQ(verdicts(), "pass");
}

TEST_F(StoreTrouble, FoldersNestedPastTheLongestPathDoNotStopLaterRuns) {
  suite("keep_runs: 1\n");
  rule(
      "run: echo 1.5; test $SIDE = ref || for i in {1..30}; do "
      "d=$(printf %0200d 0); mkdir $d; cd $d; done; touch f\n");
  assay("run");
  rule("run: echo 1.5\n");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(verdicts(), "no-baseline");
  EXPECT_EQ(shell("find .assay -name '0000*' -prune").out, "");
}

TEST_F(StoreTrouble, ALockedHistorySaysSoAndObeysCtrlC) {
  SKIP_UNLESS("python3 -c 'import sqlite3'", "Python is not installed");
  ASSERT_EQ(verdicts(), "no-baseline");
  write("lock.py", R"(
import signal, sqlite3, subprocess
history = sqlite3.connect(".assay/history.sqlite", isolation_level=None)
history.execute("BEGIN EXCLUSIVE")
run = subprocess.Popen(["assay", "run"], stderr=subprocess.PIPE, text=True)
print(run.stderr.readline())
run.send_signal(signal.SIGINT)
print("status", run.wait(30))
)");
  EXPECT_THAT(shell("python3 lock.py").out,
              ::testing::AllOf(HasSubstr("waiting for another process"), HasSubstr("status -2")));
}

}  // namespace
}  // namespace assay::testing
