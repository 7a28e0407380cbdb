// Compiled into each CUDA reference and solution, where it runs. A launch that is refused, for too
// many threads say, is known only to the copy of the CUDA runtime that is linked into that library.
#if __has_include(<cuda_runtime_api.h>)
#include <cuda_runtime_api.h>

extern "C" __attribute__((visibility("default"))) const char* assay_last_cuda_error() {
  const cudaError_t error = cudaGetLastError();
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}
#endif
