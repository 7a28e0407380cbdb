#include "kernel/eval/flags.h"

#include <gtest/gtest.h>

namespace assay::kernel {
namespace {

const Machine kHopper = {.architecture = "sm_90"};

TEST(KernelFlags, ADefaultGivesWayOnlyToItsOwnOption) {
  const std::pair<const char*, const char*> cases[] = {
      {"-O1 -std=c++17 -arch sm_80", ""},
      {"--optimize 2 --std c++17 -gencode=arch=compute_80,code=sm_80", ""},
      {"-stdlib=libc++ -Xptxas -O1 -Xcompiler -march=native -Dsearch",
       "-O3 -std=c++20 -arch=sm_90 "}};
  for (const auto& [chosen, defaults] : cases) {
    EXPECT_EQ(compile_flags(Language::kCuda, {}, chosen, kHopper), std::string(defaults) + chosen);
  }
}

TEST(KernelFlags, OneDefinitionServesBothLanguages) {
  const KernelBuild build = {.libs = {"cublas", "m"}, .cuda_flags = {"-O2"}, .arch = "sm_90a"};
  EXPECT_EQ(compile_flags(Language::kCuda, build, "", kHopper),
            "-std=c++20 -gencode=arch=compute_90a,code=sm_90a -O2 -lcublas -lm");
  EXPECT_EQ(compile_flags(Language::kCpp, build, "", kHopper), "-O3 -std=c++20 -lm");
}

TEST(KernelFlags, AnArchitectureWithALetterRunsOnlyThere) {
  for (const char* arch : {"", "sm_80", "sm_90", "sm_90a"})
    EXPECT_TRUE(runs_on(arch, kHopper)) << arch;
  for (const char* arch : {"sm_100", "sm_80a", "sm_100f"})
    EXPECT_FALSE(runs_on(arch, kHopper)) << arch;
}

}  // namespace
}  // namespace assay::kernel
