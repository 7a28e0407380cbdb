#include "kernel/judge/sanitizer.h"

#include <gmock/gmock.h>

namespace assay::kernel {
namespace {

TEST(KernelSanitizer, AFindingIsTheFirstErrorWithItsPlace) {
  EXPECT_EQ(sanitizer_finding("========= COMPUTE-SANITIZER\n"
                              "========= Invalid __global__ read of size 4 bytes\n"
                              "=========     at k+0x90 in a.py:5\n"
                              "========= \n"
                              "========= Invalid __global__ write of size 4 bytes\n"),
            "Invalid __global__ read of size 4 bytes at k+0x90 in a.py:5");
  EXPECT_THAT(sanitizer_finding("========= Error: Race reported between Read access at k+0x1\n"),
              ::testing::Optional(::testing::HasSubstr("Race reported")));
}

TEST(KernelSanitizer, ItsOwnTroubleIsNoFinding) {
  EXPECT_FALSE(
      sanitizer_finding("========= Error: Device not supported. Please refer to the docs\n"
                        "========= ERROR SUMMARY: 1 error\n"));
  EXPECT_FALSE(sanitizer_finding(""));
}

}  // namespace
}  // namespace assay::kernel
