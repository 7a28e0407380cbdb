// The library behind `assay bisect --by launch`. The CUDA driver loads it into a program whose
// CUDA_INJECTION64_PATH names it. It waits for each launch, hashes the device's memory, and appends
// to ASSAY_LAUNCH_LOG what bisect/questions/launch_log.h describes.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>

#include "inject/cupti/copies.h"
#include "inject/cupti/library.h"
#include "inject/launches/device_memory.h"

namespace assay::launches {
namespace {

using cupti::call_driver;

enum class DriverCall {
  kAllocate,
  kAllocatePitch,
  kFree,
  kLaunch,
  kLaunchGraph,
  kBeginCapture,
  kEndCapture,
  kEndContext,
  kCopy
};

struct Tracer {
  FILE* log = nullptr;
  std::map<CUpti_CallbackId, DriverCall> calls;
  std::mutex mutex;  // held from the start of a call to its end, so that launches never overlap
  std::map<uint32_t, DeviceMemory> contexts;
  size_t allocations = 0;
  int captures = 0;  // while a graph is recorded nothing runs, and nothing may be waited for
};

// Never destroyed: the program's own destructors may still call CUDA.
Tracer& tracer = *new Tracer;

std::optional<DriverCall> call_named(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('_'));
  // The first versions of these have parameters of 32 bits.
  if (name == "cuMemAlloc_v2" || stem == "cuMemAllocManaged" || stem == "cuMemAllocAsync" ||
      stem == "cuMemAllocFromPoolAsync")
    return DriverCall::kAllocate;
  if (name == "cuMemAllocPitch_v2") return DriverCall::kAllocatePitch;
  if (name == "cuMemFree_v2" || stem == "cuMemFreeAsync") return DriverCall::kFree;
  if (stem == "cuLaunchKernel" || stem == "cuLaunchKernelEx" || stem == "cuLaunchCooperativeKernel")
    return DriverCall::kLaunch;
  if (stem == "cuGraphLaunch") return DriverCall::kLaunchGraph;
  if (stem == "cuStreamBeginCapture" || stem == "cuStreamBeginCaptureToGraph")
    return DriverCall::kBeginCapture;
  if (stem == "cuStreamEndCapture") return DriverCall::kEndCapture;
  if (stem == "cuDevicePrimaryCtxReset" || stem == "cuCtxDestroy") return DriverCall::kEndContext;
  if (cupti::concerns_copies(name)) return DriverCall::kCopy;
  return std::nullopt;
}

// The buffer is zeroed, since new memory holds whatever was there before, which would differ
// between runs.
void add_buffer(const CUpti_CallbackData& data, CUdeviceptr address, size_t bytes) {
  if (bytes == 0) return;
  tracer.contexts[data.contextUid].add(address, bytes, ++tracer.allocations);
  call_driver("cuCtxSynchronize");
  call_driver("cuMemsetD8_v2", address, uint8_t{0}, bytes);
  call_driver("cuCtxSynchronize");
}

// Returns false if the device has failed.
bool log_memory(const CUpti_CallbackData& data) {
  if (call_driver("cuCtxSynchronize") != CUDA_SUCCESS) return false;
  if (const CUresult error = tracer.contexts[data.contextUid].log_changes(tracer.log))
    std::fprintf(tracer.log, "problem hashing device memory gave CUDA error %d\n", error);
  return true;
}

void before(DriverCall call, const CUpti_CallbackData& data) {
  if (call == DriverCall::kCopy) return cupti::see_copy_call(data);
  if (call == DriverCall::kFree) {
    for (auto& [context, memory] : tracer.contexts)
      memory.remove(*static_cast<const CUdeviceptr*>(data.functionParams));
  }
  if (call == DriverCall::kEndContext) tracer.contexts.erase(data.contextUid);
  if (tracer.captures > 0 || (call != DriverCall::kLaunch && call != DriverCall::kLaunchGraph))
    return;
  log_memory(data);
  std::fprintf(tracer.log, "launch %s\n",
               call == DriverCall::kLaunch && data.symbolName ? data.symbolName : "a graph");
}

void after(DriverCall call, const CUpti_CallbackData& data) {
  if (call == DriverCall::kCopy) return cupti::see_copy_call(data);
  const bool succeeded = *static_cast<const CUresult*>(data.functionReturnValue) == CUDA_SUCCESS;
  if (call == DriverCall::kBeginCapture && succeeded) ++tracer.captures;
  if (call == DriverCall::kEndCapture && tracer.captures > 0) --tracer.captures;
  if (tracer.captures > 0) return;
  if (call == DriverCall::kAllocate && succeeded) {
    // The other calls' parameters start with the same two.
    const auto& asked = *static_cast<const cuMemAlloc_v2_params*>(data.functionParams);
    add_buffer(data, *asked.dptr, asked.bytesize);
  } else if (call == DriverCall::kAllocatePitch && succeeded) {
    const auto& asked = *static_cast<const cuMemAllocPitch_v2_params*>(data.functionParams);
    add_buffer(data, *asked.dptr, *asked.pPitch * asked.Height);
  } else if (call == DriverCall::kLaunch || call == DriverCall::kLaunchGraph) {
    std::fputs(succeeded && log_memory(data) ? "done\n" : "fault\n", tracer.log);
  }
}

void CUPTIAPI on_call(void*, CUpti_CallbackDomain, CUpti_CallbackId id, const void* details) {
  // Our own calls come here too, as do those that the driver makes inside another.
  thread_local int depth = 0;
  const auto& data = *static_cast<const CUpti_CallbackData*>(details);
  const DriverCall call = tracer.calls.at(id);
  if (data.callbackSite == CUPTI_API_ENTER) {
    if (depth++ > 0) return;
    tracer.mutex.lock();
    before(call, data);
    std::fflush(tracer.log);
  } else if (depth == 1) {
    after(call, data);
    std::fflush(tracer.log);
    tracer.mutex.unlock();
    depth = 0;
  } else if (depth > 1) {
    --depth;
  }
}

std::optional<std::string> subscribe() {
  const cupti::CuptiFunctions* library = cupti::library();
  if (!library) return "libcupti was not found";
  for (CUpti_CallbackId id = 1; id < CUPTI_DRIVER_TRACE_CBID_SIZE; ++id) {
    const char* name = nullptr;
    if (library->callback_name(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) != CUPTI_SUCCESS || !name)
      continue;
    if (const auto call = call_named(name)) tracer.calls[id] = *call;
  }
  CUpti_SubscriberHandle subscriber = nullptr;
  if (auto problem = cupti::problem_of(library->subscribe(&subscriber, on_call, nullptr)))
    return problem;
  for (const auto& [id, call] : tracer.calls) {
    if (auto problem = cupti::problem_of(
            library->enable_callback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id)))
      return problem;
  }
  return std::nullopt;
}

void start_tracer() {
  const char* path = std::getenv("ASSAY_LAUNCH_LOG");
  if (!path || tracer.log) return;
  tracer.log = std::fopen(path, "ae");
  if (!tracer.log) return;
  std::fputs("start\n", tracer.log);
  cupti::start_copies();
  if (const auto problem = subscribe()) {
    std::fprintf(tracer.log, "problem %s\n", problem->c_str());
    cupti::give_up_copies(*problem);
  }
  std::fflush(tracer.log);
}

}  // namespace
}  // namespace assay::launches

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks for this name
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  assay::launches::start_tracer();
  return 1;
}
