#include "kernel/worker/cuda/driver.h"

#include <dlfcn.h>

#include "kernel/worker/protocol.h"

namespace assay::kernel {
namespace {

std::string cuda_error_text(const Driver& loaded, CUresult result) {
  const char* text = nullptr;
  loaded.error_string(result, &text);
  return "CUDA error: " + (text ? text : std::to_string(result));
}

void* driver_function(void* library, const char* name) {
  if (void* const function = ::dlsym(library, name)) return function;
  throw CallFailure{Status::kRuntimeError,
                    std::string("the CUDA driver is too old to have ") + name};
}

Driver load_driver() {
  void* const library = ::dlopen("libcuda.so.1", RTLD_NOW);
  if (!library) throw CallFailure{Status::kRuntimeError, "there is no CUDA driver (libcuda.so.1)"};
  Driver loaded = {};
// In two steps, because cuda.h defines many of the names as macros for their latest versions.
#define ASSAY_QUOTE(name) #name
#define ASSAY_BIND(member, function) \
  loaded.member =                    \
      reinterpret_cast<decltype(loaded.member)>(driver_function(library, ASSAY_QUOTE(function)));
  ASSAY_DRIVER_FUNCTIONS(ASSAY_BIND)
  if (const CUresult result = loaded.init(0); result != CUDA_SUCCESS) {
    throw CallFailure{Status::kRuntimeError, cuda_error_text(loaded, result)};
  }
  return loaded;
}

}  // namespace

const Driver& driver() {
  static const Driver kDriver = load_driver();
  return kDriver;
}

void check_cuda(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  throw CallFailure{Status::kRuntimeError, cuda_error_text(driver(), result)};
}

}  // namespace assay::kernel
