#include "execute/gpu/device.h"

#include "base/text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {

// The driver's device file, or under WSL the one that stands for it.
bool has_gpu() {
  return fs::exists("/dev/nvidiactl") ||
         (fs::exists("/dev/dxg") && fs::exists("/usr/lib/wsl/lib/libcuda.so.1"));
}

std::string gpu_model() {
  if (!has_gpu()) return "";
  static const std::string kModel = [] {
    const Captured answer = capture_process(
        {"nvidia-smi", "--query-gpu=name", "--format=csv,noheader"}, caller_environment());
    const auto lines = split_lines(answer.output);
    return answer.exit.exited_with(0) && !lines.empty() ? one_line(lines[0]) : "NVIDIA GPU";
  }();
  return kModel;
}

}  // namespace assay
