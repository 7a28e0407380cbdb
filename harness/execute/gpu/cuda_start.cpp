#include "execute/gpu/cuda_start.h"

#include <dlfcn.h>
#include <fmt/format.h>

namespace assay {

std::optional<std::string> start_cuda() {
  void* driver = ::dlopen("libcuda.so.1", RTLD_NOW);
  const auto init =
      driver ? reinterpret_cast<int (*)(unsigned)>(::dlsym(driver, "cuInit")) : nullptr;
  if (!init) return "libcuda.so.1 cannot be loaded";
  const int error = init(0);
  return error == 0 ? std::nullopt : std::optional(fmt::format("cuInit answered error {}", error));
}

}  // namespace assay
