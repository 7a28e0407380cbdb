#include "execute/gpu/activity_log.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

GpuActivity activity_of_logs(const std::vector<std::string>& logs) {
  GpuActivity activity;
  for (const std::string& log : logs) add_activity_log(log, activity);
  return activity;
}

TEST(ActivityLog, ProcessesAddUpUnderDemangledNames) {
  const GpuActivity activity =
      activity_of_logs({"kernel 2 1000 32 0 _Z7stencilPfi\ncopies 1 500\nend\n",
                        "kernel 3 2000 40 8 _Z7stencilPfi\nkernel 1 5 8 0 f\ncopies 0 0\nend\n"});
  EXPECT_FALSE(activity.unobserved);
  const KernelUse& stencil = activity.kernels.at("stencil(float*, int)");
  EXPECT_EQ(stencil.launches, 5);
  EXPECT_DOUBLE_EQ(stencil.seconds, 3e-6);
  EXPECT_EQ(stencil.registers, 40);
  EXPECT_TRUE(activity.kernels.contains("f")) << "a C name is not a mangled type";
  EXPECT_DOUBLE_EQ(activity.copy_seconds, 5e-7);
}

TEST(ActivityLog, SeeingNoKernelIsNotTheSameAsNotSeeing) {
  EXPECT_FALSE(activity_of_logs({}).unobserved);
  EXPECT_FALSE(activity_of_logs({"copies 0 0\nend\n"}).unobserved);
  EXPECT_THAT(*activity_of_logs({"kernel 1 1 1 0 f\nend\n", ""}).unobserved,
              testing::HasSubstr("_exit"));
  EXPECT_EQ(activity_of_logs({"copies 0 0\nproblem CUPTI lost 3 records\nend\n"}).unobserved,
            "CUPTI lost 3 records");
  EXPECT_TRUE(activity_of_logs({"kernel 1\nend\n"}).unobserved);
}

TEST(ActivityLog, AnotherToolsInjectionIsLeftAlone) {
  Environment env = {{"CUDA_INJECTION64_PATH", "/opt/profiler.so"}};
  EXPECT_THAT(*inject(env, "unused"), testing::HasSubstr("another tool"));
  EXPECT_EQ(env.at("CUDA_INJECTION64_PATH"), "/opt/profiler.so");
}

}  // namespace
}  // namespace assay
