// What one local Slurm cannot show, against stand-ins for its three commands.
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class MockSlurm : public TwoSides {
 protected:
  MockSlurm() {
    rule("run: echo 1.5\n");
    sbatch("sh $script; echo 7");
    program("squeue", "");
    program("scancel", "echo \"$@\" >>cancelled");
  }

  void program(const std::string& name, const std::string& script) const {
    write("bin/" + name, "#!/bin/bash\n" + script + "\n");
    std::filesystem::permissions(root() / "bin" / name, std::filesystem::perms::owner_all);
  }
  void sbatch(const std::string& script) const {
    program("sbatch", "script=${!#}; export SLURM_ARRAY_TASK_ID=1; " + script);
  }
  Outcome submit(const std::string& arguments = "") const {
    return shell("PATH=$PWD/bin:$PATH assay run --slurm --shards 1 --json - " + arguments);
  }
  static void expect_result(const Outcome& outcome) {
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.json()["results"][0]["verdict"], "no-baseline");
  }
};

TEST_F(MockSlurm, ATaskThatWasKilledOrEndedStartsAfreshWhenItIsRequeued) {
  rule("run: echo 1.5; cd $ASSAY_PROJECT; if mkdir first; then exec sleep 20; fi 2>/dev/null\n");
  program("squeue", "[ -e over ] || echo RUNNING");
  sbatch("cp $script task; echo 7");
  for (const std::string signal : {"KILL", "TERM"}) {
    expect_result(shell("signal=" + signal + R"(
        rm -rf task first over
        await() { for _ in {1..600}; do [ -e $1 ] || sleep 0.05; done; }
        PATH=$PWD/bin:$PATH assay run --slurm --json - & submitter=$!
        export SLURM_ARRAY_TASK_ID=1
        await task; sleep 0.2; setsid sh task &>log &
        await first; kill -$signal -- -$!; wait $!
        sleep 1; sh task &>>log; touch over; wait $submitter)"));
  }
}

// Slurm signals a task's processes one by one, so the program may die before assay hears of it.
TEST_F(MockSlurm, ACancelledTaskKeepsItsVerdictsAndBlamesNoProgramThatItEnded) {
  rule(
      "run: |\n  echo 1.5\n  test $SIDE = ref && exit\n"
      "  echo $$ >$ASSAY_PROJECT/pipe\n  exec sleep 20\n",
      "cancelled");
  sbatch(
      "mkfifo pipe; setsid sh $script &>log & kill $(<pipe); sleep 0.02; kill -- -$!; wait; echo "
      "7");
  const Outcome outcome = submit("-j 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.json()["results"][0]["verdict"], "no-baseline") << outcome.err;
  EXPECT_EQ(outcome.json()["results"][1]["verdict"], "error");
  EXPECT_THAT(outcome.err, HasSubstr("left no result for cancelled;"));
}

TEST_F(MockSlurm, TheJobIsWatchedAndCancelledOnTheClusterThatTookIt) {
  sbatch("echo '7;far'");
  program("squeue", "echo \"$@\" >asked; echo 'CLUSTER: far'; echo RUNNING; kill -INT $(<pid)");
  shell("echo $$ >pid; PATH=$PWD/bin:$PATH exec assay run --slurm --sbatch=--clusters=near,far");
  EXPECT_THAT(read("asked"), HasSubstr("--clusters=far "));
  EXPECT_EQ(read("cancelled"), "--clusters=far 7\n");
}

TEST_F(MockSlurm, AFinishedRunIsKeptWhileTheControllerIsAway) {
  program("squeue", "echo 'Unable to contact slurm controller' >&2; exit 1");
  const Outcome outcome = submit();
  expect_result(outcome);
  EXPECT_THAT(outcome.err, HasSubstr("Unable to contact"));
  EXPECT_FALSE(exists("cancelled"));
}

TEST_F(MockSlurm, ATaskIsWaitedForWhileTheControllerIsAway) {
  sbatch("echo $script >script; echo 7");
  program("squeue",
          "echo >>polls; (($(wc -l <polls) > 21)) || exit 1; SLURM_ARRAY_TASK_ID=1 sh $(<script) "
          "&>log");
  expect_result(submit());
}

TEST_F(MockSlurm, OptionsThatWouldHideTheIdAreLeftOut) {
  sbatch("echo \"$@\" >options; sh $script >log; echo 7");
  expect_result(
      submit("--sbatch=--quiet --sbatch=-Q --sbatch=--wait --sbatch=-QOpQ --sbatch=--qos=low"));
  EXPECT_THAT(read("options"), HasSubstr("--job-name=assay -OpQ --qos=low --parsable"));
}

}  // namespace
}  // namespace assay::testing
