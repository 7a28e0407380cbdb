#include "kernel/worker/cuda/head_start.h"

#include "kernel/worker/cuda/driver.h"

namespace assay::kernel {
namespace {

constexpr const char* kWaitPtx = R"(
.version 6.0
.target sm_50
.address_size 64
.visible .entry wait(.param .u64 p_released) {
  .reg .u64 released, now, deadline;
  .reg .u32 flag;
  .reg .pred waiting;
  ld.param.u64 released, [p_released];
  mov.u64 now, %globaltimer;
  add.u64 deadline, now, 2000000;
again:
  ld.volatile.global.u32 flag, [released];
  mov.u64 now, %globaltimer;
  setp.eq.u32 waiting, flag, 0;
  setp.lt.and.u64 waiting, now, deadline, waiting;
  @waiting bra again;
  ret;
})";

}  // namespace

HeadStart::HeadStart(CUstream own_stream) : stream_(own_stream) {
  CUmodule module = nullptr;
  check_cuda(driver().load_module(&module, kWaitPtx));
  check_cuda(driver().get_function(&wait_, module, "wait"));
  check_cuda(driver().create_event(&waited_, CU_EVENT_DISABLE_TIMING));
  void* flag = nullptr;
  check_cuda(driver().allocate_host(&flag, sizeof *released_, CU_MEMHOSTALLOC_DEVICEMAP));
  released_ = static_cast<uint32_t*>(flag);
}

void HeadStart::begin() {
  *released_ = 0;
  void* argument = static_cast<void*>(&released_);
  check_cuda(driver().launch(wait_, 1, 1, 1, 1, 1, 1, 0, stream_, &argument, nullptr));
  check_cuda(driver().record_event(waited_, stream_));
  check_cuda(driver().await_event(nullptr, waited_, 0));
}

}  // namespace assay::kernel
