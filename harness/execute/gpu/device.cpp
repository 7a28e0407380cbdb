#include "execute/gpu/device.h"

#include <map>
#include <mutex>

#include "base/text.h"
#include "os/host.h"
#include "os/process.h"

namespace assay {

// The driver's device file, or under WSL the one that stands for it.
bool has_gpu() {
  return fs::exists("/dev/nvidiactl") ||
         (fs::exists("/dev/dxg") && fs::exists("/usr/lib/wsl/lib/libcuda.so.1"));
}

// nvidia-smi ignores CUDA_VISIBLE_DEVICES, and numbers the GPUs in another order than CUDA does.
std::string gpu_model(const Environment& env) {
  if (!has_gpu()) return "";
  Environment choice = caller_environment();
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"}) {
    if (env.contains(name)) choice[name] = env.at(name);
  }
  static std::mutex mutex;
  static std::map<Environment, std::string> models;
  const std::lock_guard lock(mutex);
  const auto [model, is_new] = models.try_emplace(choice);
  if (is_new) {
    const Captured answer = capture_process({support_folder() / "assay-gpu-name"}, choice);
    if (answer.exit.exited_with(0)) model->second = one_line(answer.output);
  }
  return model->second;
}

}  // namespace assay
