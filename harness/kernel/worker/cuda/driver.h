// The CUDA driver, loaded at run time.
#pragma once

#include <cuda.h>

namespace assay::kernel {

#define ASSAY_DRIVER_FUNCTIONS(X)                     \
  X(init, cuInit)                                     \
  X(error_string, cuGetErrorString)                   \
  X(version, cuDriverGetVersion)                      \
  X(get_device, cuDeviceGet)                          \
  X(device_name, cuDeviceGetName)                     \
  X(device_attribute, cuDeviceGetAttribute)           \
  X(retain_context, cuDevicePrimaryCtxRetain)         \
  X(set_context, cuCtxSetCurrent)                     \
  X(synchronize, cuCtxSynchronize)                    \
  X(get_limit, cuCtxGetLimit)                         \
  X(set_limit, cuCtxSetLimit)                         \
  X(reset_persisting_l2, cuCtxResetPersistingL2Cache) \
  X(create_stream, cuStreamCreate)                    \
  X(synchronize_stream, cuStreamSynchronize)          \
  X(allocate, cuMemAlloc)                             \
  X(free, cuMemFree)                                  \
  X(memory_bytes, cuDeviceTotalMem)                   \
  X(pin, cuMemHostRegister)                           \
  X(unpin, cuMemHostUnregister)                       \
  X(allocate_host, cuMemHostAlloc)                    \
  X(create_event, cuEventCreate)                      \
  X(record_event, cuEventRecord)                      \
  X(await_event, cuStreamWaitEvent)                   \
  X(load_module, cuModuleLoadData)                    \
  X(get_function, cuModuleGetFunction)                \
  X(launch, cuLaunchKernel)                           \
  X(copy, cuMemcpyAsync)                              \
  X(fill, cuMemsetD8Async)

struct Driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name
#define ASSAY_DECLARE(member, function) decltype(&(function)) member;
  ASSAY_DRIVER_FUNCTIONS(ASSAY_DECLARE)
#undef ASSAY_DECLARE
};

// Loaded and initialized on first use.
const Driver& driver();

// Throws a CallFailure unless it is a success.
void check_cuda(CUresult result);

}  // namespace assay::kernel
