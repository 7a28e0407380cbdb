// Against a real one-node Slurm on loopback.
#include <cstdlib>

#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Slurm : public TwoSides {
 protected:
  static void SetUpTestSuite() {
    if (std::system("PATH=$PATH:/usr/sbin; for p in slurmctld slurmd munged sbatch; do command -v "
                    "$p || exit; done >/dev/null") != 0)
      return;
    folder = (std::filesystem::temp_directory_path() / "assay-slurm-XXXXXX").string();
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    setenv("SLURM_CONF", (folder + "/slurm.conf").c_str(), 1);
    started = local_slurm("start");
  }

  static void TearDownTestSuite() {
    if (folder.empty()) return;
    EXPECT_TRUE(local_slurm("stop"));
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  void SetUp() override {
    if (folder.empty() && !std::getenv("CI")) GTEST_SKIP() << "Slurm and munge are not installed";
    ASSERT_TRUE(started);
  }

 private:
  static bool local_slurm(const std::string& action) {
    return std::system((shell_quote((source_folder() / "scripts/local-slurm").string()) + " " +
                        action + " " + shell_quote(folder))
                           .c_str()) == 0;
  }

  static inline std::string folder;
  static inline bool started = false;
};

TEST_F(Slurm, GivesTheVerdictsOfALocalRunAndCanBeAccepted) {
  suite("slurm: {shards: 2, options: [--job-name=nightly]}\n");
  rule("run: echo 1.5; echo ${SLURM_JOB_NAME:-} >> $ASSAY_PROJECT/jobs\n", "a");
  rule("run: echo 1 $SIDE\n", "b");
  rule("run: exit 1\n", "c");
  const std::string local = verdicts();
  EXPECT_EQ(local, "no-baseline mismatch reference-failed");
  EXPECT_EQ(verdicts("--slurm"), local);
  EXPECT_THAT(read("jobs"), HasSubstr("nightly"));
  EXPECT_EQ(assay("history a --json -").json()["history"][0]["runs"].size(), 2);
  EXPECT_EQ(assay("baseline accept a --why cluster").status, 0);
  EXPECT_EQ(verdicts("a"), "pass");
}

TEST_F(Slurm, ACancelledTaskIsAnErrorThatNamesItsBenchmarks) {
  rule("run: echo 1.5\n", "fine");
  rule("run: scancel ${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID; sleep 60\n", "doomed");
  const Outcome outcome = assay("run --slurm --shards 2");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("left no result for doomed"));
}

TEST_F(Slurm, CtrlCCancelsTheArray) {
  rule("run: touch $ASSAY_PROJECT/started; sleep 600\n");
  const Outcome outcome = shell(
      "assay run --slurm >&2 & for _ in {1..600}; do [ -e started ] || sleep 0.1; done; kill -INT "
      "$!; wait $!; echo $?;"
      "squeue --noheader --states=PENDING,RUNNING");
  EXPECT_EQ(outcome.out, "130\n") << outcome.err;
}

TEST_F(Slurm, AQuietSbatchStillGivesARun) {
  rule("run: echo 1.5\n");
  EXPECT_EQ(verdicts("--slurm --sbatch=--quiet"), "no-baseline");
}

TEST_F(Slurm, ARequeuedTaskStartsAfresh) {
  rule(
      "run: echo 1.5; test -n \"${SLURM_RESTART_COUNT:-}\" || "
      "{ scontrol requeue $SLURM_JOB_ID; sleep 60; }\n");
  // Slurm would hold a requeued task back for two minutes, and refuses it within the same second.
  const Outcome outcome = shell(R"(
      assay run --slurm --json - &
      while kill -0 $! 2>/dev/null; do
        waiting=$(squeue -h -t PENDING -o %i); sleep 2
        for job in $waiting; do scontrol update JobId=$job StartTime=now; done >&2
      done
      wait $!)");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["results"][0]["verdict"], "no-baseline");
}

TEST_F(Slurm, SbatchsOwnComplaintIsShown) {
  rule("run: echo 1\n");
  EXPECT_THAT(assay("run --slurm --sbatch=--partition=nowhere").err, HasSubstr("partition"));
}

}  // namespace
}  // namespace assay::testing
