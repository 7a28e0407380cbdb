#include "os/cpu_quota.h"

#include "os/scratch.h"

namespace assay::testing {
namespace {

using CpuQuota = Scratch;

TEST_F(CpuQuota, IsTheLowestOnTheWayUpRoundedUp) {
  EXPECT_EQ(cpu_quota(at("")), std::nullopt);
  replace_file(at("proc/self/mountinfo"),
               "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
               "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  replace_file(at("proc/self/cgroup"), "0::/pod:1/job\n");
  replace_file(at("sys/fs/cgroup/pod:1/job/cpu.max"), "max 100000\n");
  EXPECT_EQ(cpu_quota(at("")), std::nullopt);
  replace_file(at("sys/fs/cgroup/cpu.max"), "800000 100000\n");
  EXPECT_EQ(cpu_quota(at("")), 8);
  replace_file(at("sys/fs/cgroup/pod:1/cpu.max"), "250000 100000\n");
  EXPECT_EQ(cpu_quota(at("")), 3);
}

TEST_F(CpuQuota, IsFoundWhereAContainerHasOnlyItsOwnV1GroupMounted) {
  replace_file(
      at("proc/self/mountinfo"),
      "31 20 0:27 /docker/a /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
      "32 20 0:28 /docker/a /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  replace_file(at("proc/self/cgroup"), "5:cpuset:/other\n4:cpu,cpuacct:/docker/a\n0::/\n");
  replace_file(at("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us"), "100000\n");
  replace_file(at("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"), "-1\n");
  EXPECT_EQ(cpu_quota(at("")), std::nullopt);
  replace_file(at("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"), "50000\n");
  EXPECT_EQ(cpu_quota(at("")), 1);
}

}  // namespace
}  // namespace assay::testing
