// The state folder on a cluster's file system, played by bindfs and by a preloaded library.
#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class SharedState : public TwoSides {
 protected:
  SharedState() {
    suite("keep_runs: 1\n");
    rule("run: echo 1.5\n", "quick");
    rule(
        "run: cd $ASSAY_PROJECT; touch started; while [ ! -e go ]; do sleep 0.05; done; echo 1.5\n"
        "timeout: 120\n",
        "slow");
  }
  ~SharedState() override {
    if (is_mounted_) shell("umount -l .assay || fusermount -uz .assay");
  }

  // As on NFS, a file that is open when it is removed stays under a hidden name.
  bool mount_state() {
    return is_mounted_ =
               shell("mkdir .assay ../disk && bindfs --no-allow-other ../disk .assay").status == 0;
  }

  // The start of a script.
  std::string with_locks(const std::string& flags) const {
    const std::string source = (source_folder() / "tests/slurm/programs/locks.c").string();
    EXPECT_EQ(shell("cc -shared -fPIC -o locks.so " + flags + " " + shell_quote(source)).status, 0);
    return "export LD_PRELOAD=$PWD/locks.so; ";
  }

  void expect_that_only_ended_runs_are_cleared(const std::string& start) const {
    const Outcome outcome = shell(start + R"(
        assay run slow & trap 'touch go' EXIT
        for _ in {1..600}; do [ -e started ] || sleep 0.05; done
        for _ in 1 2 3; do assay run quick || exit; done
        touch go; wait $! && assay baseline accept slow --why x && assay run quick)");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("not cleared")));
    EXPECT_EQ(run_count(), "1\n");
  }

  std::string run_count() const { return shell("ls -A .assay/runs | wc -l").out; }

 private:
  bool is_mounted_ = false;
};

TEST_F(SharedState, OnNfsOnlyEndedRunsAreCleared) {
  if (!mount_state()) GTEST_SKIP() << "bindfs cannot mount here";
  expect_that_only_ended_runs_are_cleared(with_locks(""));
}

TEST_F(SharedState, WithoutLocksOnlyEndedRunsAreCleared) {
  expect_that_only_ended_runs_are_cleared(with_locks("-DNONE"));
}

TEST_F(SharedState, AnOldRunThatCannotBeRemovedCostsNoReportAndGoesLater) {
  if (!mount_state()) GTEST_SKIP() << "bindfs cannot mount here";
  const Outcome outcome =
      shell("assay run quick >&2; exec 7<.assay/runs/*/captures.json; assay run quick --json -");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["results"].size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr("not cleared away"));
  EXPECT_EQ(verdicts("quick"), "no-baseline");
  EXPECT_EQ(run_count(), "1\n");
}

TEST_F(SharedState, ARunStaysWhileItOrItsShardMayBeAtWorkOnAnotherHost) {
  const std::string dead = shell("echo $(uname -n) $$").out;
  const std::string runs = ".assay/runs/19990101-000000-00000";
  write(runs + "1/lock", "other-host 1");  // at work elsewhere
  write(runs + "1/captures.json", "");
  write(runs + "2/lock", "other-host 1");  // forgotten there
  write(runs + "3/lock", dead);            // killed
  write(runs + "4/lock", dead);            // it submitted a shard
  write(runs + "4/shard-1/lock", "other-host 1");
  write(".assay/runs/users-own/lock", dead);
  ASSERT_EQ(shell("touch -d '8 days ago' " + runs + "2/lock; assay run quick").status, 0);
  EXPECT_EQ(shell("ls -A .assay/runs | grep -v ^2").out,
            "19990101-000000-000001\n19990101-000000-000004\nusers-own\n");
}

}  // namespace
}  // namespace assay::testing
