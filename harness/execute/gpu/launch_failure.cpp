#include "execute/gpu/launch_failure.h"

#include "base/text.h"
#include "execute/gpu/activity_log.h"
#include "os/files.h"

namespace assay {
namespace {

std::optional<LaunchFailure> fail_again(Process process,
                                        const std::function<void(const Process&)>& run) {
  // Beside the first logs, where a launcher's machine can write too.
  const TemporaryFolder folder(fs::path(process.env.at(kGpuLogsVariable)).parent_path());
  const fs::path logs = folder.path() / "logs";
  make_folders(logs);
  process.env[kGpuLogsVariable] = logs.string();
  process.env["CUDA_LAUNCH_BLOCKING"] = "1";
  process.stdout_file = process.stderr_file = folder.path() / "output";
  run(process);
  return read_activity(logs).failure;
}

std::string one_of(std::vector<std::string> kernels) {
  constexpr size_t kMostNamed = 4;
  if (kernels.empty()) return "a kernel";
  if (const size_t count = kernels.size(); count > kMostNamed) {
    kernels.resize(kMostNamed);
    kernels.push_back(fmt::format("one of {} more", count - kMostNamed));
  }
  return join(kernels, " or ");
}

}  // namespace

GpuActivity activity_of(const Process& process, const std::function<void(const Process&)>& run) {
  GpuActivity activity = read_activity(process.env.at(kGpuLogsVariable));
  if (activity.failure && activity.failure->kernels.size() > 1) {
    const auto again = fail_again(process, run);
    if (again && !again->refused && again->kernels.size() == 1) activity.failure = again;
  }
  return activity;
}

std::string describe(const LaunchFailure& failure) {
  const std::string kernel = one_of(failure.kernels);
  if (failure.refused) {
    return fmt::format("launched {}, which CUDA refused: {}", kernel, failure.error);
  }
  return fmt::format("faulted on the GPU in {}: {}", kernel, failure.error);
}

}  // namespace assay
