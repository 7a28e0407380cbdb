#include "inject/cupti/launches.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <future>
#include <map>
#include <mutex>
#include <set>
#include <string_view>
#include <thread>

#include "inject/cupti/library.h"

namespace assay::cupti {
namespace {

struct Watch {
  FailureListener listener = nullptr;
  FurtherListeners further;
  bool launches_block = false;
  std::atomic<bool> failed = false;
  std::atomic<bool> device_can_launch = false;

  std::mutex mutex;  // for the rest; never held during a call to the driver
  std::set<CUcontext> contexts;
  std::map<std::string, uint32_t, std::less<>> local_bytes;
  std::set<std::string, std::less<>> suspects;  // the kernels launched since the last synchronize
};

// Never destroyed: CUPTI may still call while the program's own destructors run.
Watch& watch() {
  static Watch& state = *new Watch;
  return state;
}

bool is_launch(std::string_view function) {
  constexpr std::array kStarts = {
      "cuLaunchKernel",   "cuLaunchCooperativeKernel",   "cuLaunchGrid",    "cuGraphLaunch",
      "cudaLaunchKernel", "cudaLaunchCooperativeKernel", "cudaGraphLaunch", "__cudaLaunchKernel"};
  return std::ranges::any_of(kStarts,
                             [&](const char* start) { return function.starts_with(start); });
}

// A fault is forgotten with its context, so it has to be looked for before such a call.
bool ends_context(std::string_view function) {
  return function.starts_with("cuDevicePrimaryCtxReset") || function.starts_with("cuCtxDestroy");
}

bool synchronizes(std::string_view function) { return function.starts_with("cuCtxSynchronize"); }

// Whether a kernel failed while it ran. Every later call in the context returns such an error.
bool is_fault(int error) {
  return error == CUDA_ERROR_ILLEGAL_ADDRESS || error == CUDA_ERROR_LAUNCH_TIMEOUT ||
         error == CUDA_ERROR_ASSERT ||
         (error >= CUDA_ERROR_HARDWARE_STACK_ERROR && error <= CUDA_ERROR_LAUNCH_FAILED);
}

// The runtime numbers its errors as the driver does, and has a few more.
std::string error_text(int error) {
  if (error == cudaErrorInvalidConfiguration) return "invalid configuration argument";
  if (error == cudaErrorInvalidDeviceFunction) return "invalid device function";
  const char* text = nullptr;
  call_driver("cuGetErrorString", static_cast<CUresult>(error), &text);
  return text ? text : "CUDA error " + std::to_string(error);
}

// `launched` is the kernel whose launch returned the error, or null.
void report_failure(int error, const char* launched) {
  if (!watch().listener || watch().failed.exchange(true)) return;
  ObservedLaunchFailure failure = {!is_fault(error), error_text(error)};
  if (launched && (failure.refused || watch().launches_block)) {
    failure.kernels = {launched};
  } else {
    const std::lock_guard lock(watch().mutex);
    failure.kernels = watch().suspects;
  }
  watch().listener(failure);
}

// A launch takes a CUfunction or a CUkernel in the same argument.
uint32_t ask_local_bytes(CUfunction function) {
  constexpr CUfunction_attribute kLocal = CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES;
  int bytes = 0;
  CUdevice device = 0;
  if (call_driver("cuFuncGetAttribute", &bytes, kLocal, function) != CUDA_SUCCESS &&
      call_driver("cuCtxGetDevice", &device) == CUDA_SUCCESS) {
    call_driver("cuKernelGetAttribute", &bytes, kLocal, reinterpret_cast<CUkernel>(function),
                device);
  }
  return static_cast<uint32_t>(bytes);
}

// Null for a launch of anything but one kernel.
CUfunction launched_function(const CUpti_CallbackData& call) {
  const std::string_view name = call.functionName;
  if (name == "cuGraphLaunch" || name == "cuGraphLaunch_ptsz" || name.ends_with("MultiDevice")) {
    return nullptr;
  }
  if (name.starts_with("cuLaunchKernelEx")) {
    return static_cast<const cuLaunchKernelEx_params*>(call.functionParams)->f;
  }
  return *static_cast<const CUfunction*>(call.functionParams);  // the first parameter of the rest
}

void note_launch(const CUpti_CallbackData& call, const char* kernel) {
  {
    const std::lock_guard lock(watch().mutex);
    if (watch().launches_block) watch().suspects.clear();
    if (!watch().suspects.contains(std::string_view(kernel))) watch().suspects.emplace(kernel);
    if (watch().local_bytes.contains(std::string_view(kernel))) return;
  }
  CUfunction function = launched_function(call);
  const uint32_t bytes = function ? ask_local_bytes(function) : 0;
  const std::lock_guard lock(watch().mutex);
  watch().local_bytes.emplace(kernel, bytes);
}

bool is_for_others(std::string_view function) {
  return watch().further.wants_call && watch().further.wants_call(function);
}

void see_call(CUpti_CallbackDomain domain, const CUpti_CallbackData& call) {
  if (is_for_others(call.functionName)) return watch().further.see_call(call);
  if (ends_context(call.functionName)) {
    if (call.callbackSite == CUPTI_API_ENTER && watch().listener) await_kernels();
    return;
  }
  if (call.callbackSite != CUPTI_API_EXIT) return;
  const int error = *static_cast<const int*>(call.functionReturnValue);
  if (synchronizes(call.functionName)) {
    const std::lock_guard lock(watch().mutex);
    if (error == 0 && watch().contexts.size() == 1) watch().suspects.clear();
    return;
  }
  const bool named = !std::strstr(call.functionName, "Graph") && call.symbolName;
  const char* const kernel = named ? call.symbolName : "-";
  if (error != 0) {
    report_failure(error, kernel);
  } else if (domain == CUPTI_CB_DOMAIN_DRIVER_API) {
    note_launch(call, kernel);
  }
}

// The linker keeps these symbols of the device's runtime only if the module calls them.
bool launches_from_device(const CUpti_ModuleResourceData& module) {
  constexpr std::array<std::string_view, 5> kSymbols = {"cudaCDP2Launch", "cudaCDP2Mem",
                                                        "cudaLaunchDevice", "cudaGraphLaunch",
                                                        "cudaGraphSetConditional"};
  return module.pCubin && std::ranges::any_of(kSymbols, [&](std::string_view symbol) {
           return memmem(module.pCubin, module.cubinSize, symbol.data(), symbol.size()) != nullptr;
         });
}

void see_resource(CUpti_CallbackId event, const CUpti_ResourceData& resource) {
  if (event == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
    const auto* module = static_cast<const CUpti_ModuleResourceData*>(resource.resourceDescriptor);
    if (launches_from_device(*module)) watch().device_can_launch = true;
    if (watch().further.see_module && module->pCubin)
      watch().further.see_module({module->pCubin, module->cubinSize});
    return;
  }
  const std::lock_guard lock(watch().mutex);
  if (event == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
    watch().contexts.insert(resource.context);
  } else {
    watch().contexts.erase(resource.context);
  }
}

void CUPTIAPI see_event(void* /*own*/, CUpti_CallbackDomain domain, CUpti_CallbackId event,
                        const void* data) {
  if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
    see_resource(event, *static_cast<const CUpti_ResourceData*>(data));
  } else {
    see_call(domain, *static_cast<const CUpti_CallbackData*>(data));
  }
}

}  // namespace

std::optional<std::string> start_watching(FailureListener listener, FurtherListeners further) {
  if (!library()) return "libcupti was not found; set ASSAY_CUPTI to its path";
  watch().listener = listener;
  watch().further = further;
  const char* const blocking = std::getenv("CUDA_LAUNCH_BLOCKING");
  watch().launches_block = blocking && std::string_view(blocking) == "1";
  CUpti_SubscriberHandle subscriber = nullptr;
  auto problem = problem_of(library()->subscribe(&subscriber, see_event, nullptr));
  const auto enable = [&](CUpti_CallbackDomain domain, CUpti_CallbackId event) {
    if (!problem) problem = problem_of(library()->enable_callback(1, subscriber, domain, event));
  };
  for (const auto event :
       {CUPTI_CBID_RESOURCE_CONTEXT_CREATED, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING,
        CUPTI_CBID_RESOURCE_MODULE_LOADED}) {
    enable(CUPTI_CB_DOMAIN_RESOURCE, event);
  }
  // By name, since each release of CUDA adds versions of these functions. The runtime refuses some
  // launches without asking the driver.
  constexpr CUpti_CallbackId kMostFunctions = 2000;
  for (const auto domain : {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_CB_DOMAIN_RUNTIME_API}) {
    for (CUpti_CallbackId function = 1; function < kMostFunctions; ++function) {
      const char* name = nullptr;
      if (library()->callback_name(domain, function, &name) != CUPTI_SUCCESS || !name) continue;
      if (is_launch(name) || ends_context(name) || synchronizes(name) || is_for_others(name))
        enable(domain, function);
    }
  }
  return problem;
}

// On a thread of its own, because a kernel may be meant to spin until the process ends.
bool await_kernels() {
  constexpr std::chrono::seconds kPatience(10);
  std::unique_lock lock(watch().mutex);
  std::packaged_task<void()> synchronize([contexts = watch().contexts] {
    for (CUcontext context : contexts) {
      call_driver("cuCtxSetCurrent", context);
      if (const CUresult error = call_driver("cuCtxSynchronize"); is_fault(error)) {
        report_failure(error, nullptr);
      }
    }
  });
  lock.unlock();
  const std::future<void> done = synchronize.get_future();
  std::thread(std::move(synchronize)).detach();
  return done.wait_for(kPatience) == std::future_status::ready;
}

bool device_can_launch() { return watch().device_can_launch; }

uint32_t local_bytes_of(const std::string& kernel) {
  const std::lock_guard lock(watch().mutex);
  const auto found = watch().local_bytes.find(kernel);
  return found == watch().local_bytes.end() ? 0 : found->second;
}

}  // namespace assay::cupti
