#include "kernel/worker/cuda/equality.h"

#include <array>

#include "kernel/worker/cuda/driver.h"

namespace assay::kernel {
namespace {

// In PTX, so that building assay takes no nvcc. Each thread strides over the bytes, and sets the
// flag where two differ.
constexpr const char* kDifferPtx = R"(
.version 6.0
.target sm_50
.address_size 64
.visible .entry differ(.param .u64 p_one, .param .u64 p_other, .param .u64 p_bytes,
                       .param .u64 p_flag) {
  .reg .u64 one, other, bytes, flag, at, step, address;
  .reg .u32 block, threads, thread, blocks, a, b;
  .reg .pred done, differs;
  ld.param.u64 one, [p_one];
  ld.param.u64 other, [p_other];
  ld.param.u64 bytes, [p_bytes];
  ld.param.u64 flag, [p_flag];
  mov.u32 block, %ctaid.x;
  mov.u32 blocks, %nctaid.x;
  mov.u32 thread, %tid.x;
  mov.u32 threads, %ntid.x;
  mad.lo.u32 thread, block, threads, thread;
  cvt.u64.u32 at, thread;
  mul.wide.u32 step, blocks, threads;
next:
  setp.ge.u64 done, at, bytes;
  @done ret;
  add.u64 address, one, at;
  ld.global.u8 a, [address];
  add.u64 address, other, at;
  ld.global.u8 b, [address];
  setp.ne.u32 differs, a, b;
  @differs st.global.u8 [flag], 1;
  add.u64 at, at, step;
  bra next;
})";

CUfunction load_differ() {
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  if (driver().load_module(&module, kDifferPtx) == CUDA_SUCCESS) {
    driver().get_function(&function, module, "differ");
  }
  return function;
}

}  // namespace

bool equal_on_device(CUdeviceptr one, CUdeviceptr other, uint64_t bytes, CUdeviceptr flag,
                     CUstream stream) {
  static CUfunction differ = load_differ();
  if (!differ) return false;
  constexpr unsigned kBlocks = 2048;
  constexpr unsigned kThreads = 256;
  std::array<void*, 4> arguments = {&one, &other, &bytes, &flag};
  uint8_t differs = 1;
  check_cuda(driver().fill(flag, 0, 1, stream));
  check_cuda(
      driver().launch(differ, kBlocks, 1, 1, kThreads, 1, 1, 0, stream, arguments.data(), nullptr));
  check_cuda(driver().copy(reinterpret_cast<CUdeviceptr>(&differs), flag, 1, stream));
  check_cuda(driver().synchronize_stream(stream));
  return differs == 0;
}

}  // namespace assay::kernel
