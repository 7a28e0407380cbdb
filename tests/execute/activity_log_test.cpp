#include "execute/gpu/activity_log.h"

#include <gmock/gmock.h>

#include "execute/gpu/launch_failure.h"
#include "os/files.h"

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

TEST(ActivityLog, AKernelHasTheCodeOfEachModuleThatHoldsIt) {
  const GpuActivity activity =
      activity_of_logs({"sass 1 2 _Z1fi\nend\n", "sass 1 2 _Z1fi\nsass 3 0 _Z1fi\nend\n"});
  EXPECT_THAT(activity.code.at("f(int)"), testing::ElementsAre(KernelCode{1, 2}, KernelCode{3, 0}));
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

TEST(ActivityLog, TheSpanAndTheDevicesCoverAllProcesses) {
  const GpuActivity activity = activity_of_logs(
      {"span 5000 6000\ndevice NVIDIA H200\nend\n", "span 2000 3000\ndevice NVIDIA H200\nend\n"});
  EXPECT_DOUBLE_EQ(activity.span_seconds(), 4e-6);
  EXPECT_THAT(activity.devices, testing::ElementsAre("NVIDIA H200"));
}

TEST(ActivityLog, ARefusedLaunchIsKnownEvenIfTheProcessThenCrashed) {
  const GpuActivity activity = activity_of_logs({"suspect _Z5spilli\nrefused invalid argument\n"});
  EXPECT_EQ(describe(activity.failure.value()),
            "launched spill(int), which CUDA refused: invalid argument");
}

TEST(ActivityLog, ARunWithBlockingLaunchesNamesTheKernelThatFaulted) {
  const TemporaryFolder folder;
  const Process process = {.env = {{kGpuLogsVariable, folder.path() / "gpu"}}};
  replace_file(folder.path() / "gpu/log", "suspect a\nsuspect b\nfaulted bad address\nend\n");
  const auto faults_again = [](const Process& again) {
    EXPECT_EQ(again.env.at("CUDA_LAUNCH_BLOCKING"), "1");
    write_file(again.env.at(kGpuLogsVariable) + "/log", "suspect b\nfaulted bad address\nend\n");
  };
  EXPECT_EQ(describe(activity_of(process, faults_again).failure.value()),
            "faulted on the GPU in b: bad address");
  EXPECT_EQ(describe(activity_of(process, [](const Process&) {}).failure.value()),
            "faulted on the GPU in a or b: bad address");
}

TEST(ActivityLog, AnotherToolsInjectionIsLeftAlone) {
  Environment env = {{"CUDA_INJECTION64_PATH", "/opt/profiler.so"}};
  EXPECT_THAT(*inject(env, "unused"), testing::HasSubstr("another tool"));
  EXPECT_EQ(env.at("CUDA_INJECTION64_PATH"), "/opt/profiler.so");
}

}  // namespace
}  // namespace assay
