/* What a reference or a solution includes. It defines one function, assay_kernel. */
#ifndef ASSAY_KERNEL_H_
#define ASSAY_KERNEL_H_

#include <dlpack/dlpack.h>
#include <stddef.h>
#include <stdint.h>

/* The type code of bool, 8 bits wide. DLPack names it kDLBool, but only since 0.8. */
#define ASSAY_DL_BOOL 6

/* Likewise since 1.1. The first two are 8 bits wide; the last is 4 bits wide, with 2 lanes. */
#define ASSAY_DL_FLOAT8_E4M3FN 10
#define ASSAY_DL_FLOAT8_E5M2 12
#define ASSAY_DL_FLOAT4_E2M1 17

#ifdef __cplusplus
extern "C" {
#endif

/* Tensors are dense and row-major, and their data are aligned to 256 bytes. In a .cu file they are
 * in device memory, except for inputs whose shape is null. No pointer outlasts the call. */
typedef struct AssayCall {
  /* In the definition's order. Only those that it calls `mutated` may be written to. */
  const DLTensor* inputs;
  int32_t input_count;

  /* A cudaStream_t in a .cu file, else null. There is no need to synchronize it. */
  void* stream;

  /* The output at `index`, of which every element must be written. Null, and the call has failed,
   * unless the type and shape are the definition's. */
  DLTensor* (*output)(struct AssayCall*, int32_t index, DLDataType dtype, int32_t ndim,
                      const int64_t* shape);

  /* Uninitialized memory, on the device in a .cu file. Null if there is not that much. */
  void* (*scratch)(struct AssayCall*, size_t bytes);
} AssayCall;

/* Returns 0 on success. */
__attribute__((visibility("default"))) int assay_kernel(AssayCall* call);

#ifdef __cplusplus
}
#endif

#endif /* ASSAY_KERNEL_H_ */
